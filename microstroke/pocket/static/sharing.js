// Gets a file off the device: through the share sheet if that takes it, or else as a download.

const KEEP_DOWNLOAD_MS = 60000;

// Returns "shared", "downloaded" or "unshared".
export async function passOn(file, way) {
  if (way === "download" || !navigator.canShare?.({ files: [file] })) return download(file);
  const isTapRecent = navigator.userActivation?.isActive ?? true;
  try {
    await navigator.share({ files: [file] });
    return "shared";
  } catch (error) {
    // Chrome shares only some kinds of file, and says so only now. A late tap gets the same error.
    return error.name === "NotAllowedError" && isTapRecent ? download(file) : "unshared";
  }
}

function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
  return "downloaded";
}
