# Published point scores. An item takes the points of its first level that holds, or a number of
# points per unit of a finding. docs/knowledge.md describes the format.

siriraj:
  label: Siriraj score
  source: siriraj
  constant: -12
  items:
    consciousness:
      - {when: {consciousness: alert}, points: 0}
      - {when: {consciousness: drowsy}, points: 2.5}
      - {when: {consciousness: coma}, points: 5}
    vomiting:
      - {when: {vomiting: yes}, points: 2}
      - {when: {vomiting: no}, points: 0}
    headache:
      - {when: {headache: yes}, points: 2}
      - {when: {headache: no}, points: 0}
    diastolic pressure: {finding: diastolic_bp, points: 0.1}
    # Few registries record all three markers, so one that is recorded as absent is enough.
    atheroma:
      - when: {any: [{diabetes: yes}, {coronary_disease: yes}, {peripheral_artery_disease: yes}]}
        points: -3
      - when: {any: [{diabetes: no}, {coronary_disease: no}, {peripheral_artery_disease: no}]}
        points: 0
  bleed_above: 1
