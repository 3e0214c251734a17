// Paths as text, since the compiler cannot ask a runtime. They are read with either slash, and written with `/`.

const ROOT = /^(?:[A-Za-z]:[\\/]|[\\/]{1,2})/;

export function isAbsolute(path: string): boolean {
  return ROOT.test(path);
}

/** Joins paths and resolves `.` and `..`. The current folder is the empty path. */
export function joinPath(first: string, ...rest: string[]): string {
  const root = ROOT.exec(first)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of [first.slice(root.length), ...rest].join("/").split(/[\\/]/)) {
    if (part === "" || part === ".") continue;
    if (part !== "..") parts.push(part);
    else if (parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (root === "") parts.push(part);
  }
  return root.replaceAll("\\", "/") + parts.join("/");
}

export function folderOf(path: string): string {
  return joinPath(path, "..");
}

/** A folder and those above it, as far as its path names them. */
export function ancestorsOf(folder: string): string[] {
  const folders = [folder];
  while (!/(^|\/)(\.\.)?$/.test(folder)) folders.push(folder = folderOf(folder));
  return folders;
}

/** The way from a folder to a path, where both are absolute and come from `joinPath`. */
export function relativePath(folder: string, path: string): string {
  const above = ancestorsOf(folder);
  const steps = above.findIndex((ancestor) => path.startsWith(ancestor.endsWith("/") ? ancestor : `${ancestor}/`));
  return steps < 0 ? path : joinPath("../".repeat(steps), path.slice(above[steps].length));
}
