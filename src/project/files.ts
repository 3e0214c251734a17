import { Buffer } from "node:buffer";
import {
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import process from "node:process";

/** Misuse, or trouble with a file, as opposed to an error in a shader. Its message is all that a user needs. */
export class Failure extends Error {}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  EEXIST: "a file is in the place of a folder",
  EISDIR: "it is a folder",
  ELOOP: "its links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "no such file or folder",
  ENOSPC: "no space is left",
  ENOTDIR: "a file is in the place of a folder",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
};

export function codeOf(thrown: unknown): string {
  return (thrown as { code?: string }).code ?? "";
}

/** Words what the system threw, as in "cannot read 'a.wgsl': permission denied". */
export function cannot(action: string, path: string, thrown: unknown): Failure {
  return new Failure(`cannot ${action} '${path}': ${CAUSES[codeOf(thrown)] ?? (thrown as Error).message}`);
}

/** Whether what the system threw says no more than that there is nothing of the wanted kind at the path. */
export function isAbsence(thrown: unknown): boolean {
  return ["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG", "ELOOP"].includes(codeOf(thrown));
}

/** Reads a path or a file descriptor as UTF-8, without a byte order mark. */
export function readText(file: string | number): string {
  return new TextDecoder().decode(readFileSync(file));
}

/** Follows links. Gives undefined where there is nothing, or nothing that can be looked at. */
export function statIfAny(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** An absolute path without links. It need not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const folder = dirname(path);
    return folder === path ? path : join(realPath(folder), basename(path));
  }
}

/** Whether an absolute path is the folder or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Replaces a file in one step, so that no reader sees half of it. Tells whether its bytes had to change. */
export function writeIfChanged(path: string, contents: string | Uint8Array): boolean {
  const folder = dirname(path);
  const temporary = join(folder, `.shaderc-${process.pid}.tmp`);
  try {
    const existing = statIfAny(path);
    if (existing === undefined && statIfAny(folder) === undefined) mkdirSync(folder, { recursive: true });
    const isAsLong = existing?.isFile() && existing.size === Buffer.byteLength(contents);
    if (isAsLong && readFileSync(path).equals(Buffer.from(contents))) return false;
    // A rename would put a plain file in the place of a device or a pipe.
    const isSpecial = existing !== undefined && !existing.isFile();
    writeFileSync(isSpecial ? path : temporary, contents);
    if (!isSpecial) renameSync(temporary, path);
    return true;
  } catch (thrown) {
    if (statIfAny(temporary) !== undefined) rmSync(temporary);
    throw cannot("write", path, thrown);
  }
}
