// Starts Python. The first start of a version also keeps its bytecode, which speeds up the rest.
import { loadPyodide } from "../python/pyodide.mjs";
import { HOME, loadChanges } from "./storage.js";
import { openVersion, ROOT, takeTurn, VERSION } from "./versions.js";

const COMPILED = "/compiled";

async function inflate(name) {
  const { body } = await fetch(`${ROOT}python/${name}.bin`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// Lays out what archive.py packed. Bytecode is valid only while its source's time stays the same.
function unpack(FS, buffer) {
  const bytes = new Uint8Array(buffer);
  const folders = new Set();
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))))) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
    FS.utime(path, 0, 0);
  }
}

export async function startPython(showStep) {
  const cache = await openVersion(VERSION);
  const compiled = await cache.match(`${ROOT}compiled`);
  const step = (share) => showStep(compiled ? "Starting" : "Preparing this version, which happens once", share);
  let failure; // Pyodide would start without the files, and hide why
  const fail = (error) => void (failure ??= error);
  const archives = Promise.all([inflate("libraries"), inflate("microstroke"), compiled?.arrayBuffer()]).catch(fail);
  await step(0.1);
  const pyodide = await loadPyodide({
    indexURL: `${ROOT}python/`,
    env: { MICROSTROKE_HOME: HOME, PYTHONPYCACHEPREFIX: COMPILED },
    fsInit: (FS) => archives.then((all) => all.filter(Boolean).forEach((each) => unpack(FS, each))).catch(fail),
  });
  if (failure) throw failure;
  pyodide.FS.mkdirTree(COMPILED);
  await step(0.35);
  // Importing makes many objects and no garbage.
  pyodide.runPython("import gc, sys; gc.disable(); sys.dont_write_bytecode = False; import numpy");
  await step(0.55);
  const { Application } = pyodide.pyimport("microstroke.pocket.browser");
  await step(0.85);
  await takeTurn(() => loadChanges(pyodide.FS)).catch(() => {}); // the first page says so
  const application = Application(ROOT);
  if (!compiled) {
    await step(0.9);
    const bytecode = application.compile_all();
    await cache.put(`${ROOT}compiled`, new Response(bytecode.toJs())).catch(() => {}); // only slower
    bytecode.destroy();
  }
  pyodide.runPython("gc.freeze(); gc.enable()");

  function answer(method, path, headers, form) {
    const reply = application.answer(method, path, JSON.stringify(headers), form);
    const [status, replyHeaders, body] = reply.toJs();
    reply.destroy();
    return { status, headers: JSON.parse(replyHeaders), body };
  }
  return { FS: pyodide.FS, answer };
}
