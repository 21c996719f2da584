prior: harvard
