"""Puts what a released pocket stored back into a browser."""

import json
from pathlib import Path

VERSION_2 = Path(__file__).parents[1] / "registry" / "version-2" / "pocket-storage"
STAMPS = "stamps.json"
# The names are spelled out as released, so that a pocket which changes them must still find these.
PUT_BACK = """([root, stamps, files]) => navigator.locks.request(`microstroke ${root}`, () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(`microstroke ${root}`);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const store = transaction.objectStore("files");
      store.clear();
      store.put(stamps, "/stamps");
      for (const [name, bytes] of Object.entries(files)) store.put(Uint8Array.from(bytes), name);
      transaction.oncomplete = () => resolve(opening.result.close());
      transaction.onabort = () => reject(transaction.error);
    };
  }))"""


def put_back_storage(phone, folder):
    """Replace all that a phone's pocket has stored, and return a tab that starts on it."""
    stamps = json.loads((folder / STAMPS).read_bytes())
    files = {name: list((folder / name).read_bytes()) for name in stamps}
    phone.tabs[0].evaluate(PUT_BACK, [phone.address, stamps, files])
    return phone.open()
