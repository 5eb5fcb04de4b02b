// Windows' own encryption, which only the same user on the same computer can undo.
import koffi from "koffi";
import { Failure } from "../errors.ts";
import { dll, GetLastError, kernel32, type Native, struct } from "./api.ts";

const UI_FORBIDDEN = 1;

struct("DATA_BLOB", { size: "DWORD", data: "void *" });
const crypt32 = dll("crypt32");
const PARAMETERS = "(DATA_BLOB *given, void *name, void *entropy, void *, void *prompt, DWORD, _Out_ DATA_BLOB *made)";
const CryptProtectData = crypt32(`BOOL CryptProtectData${PARAMETERS}`);
const CryptUnprotectData = crypt32(`BOOL CryptUnprotectData${PARAMETERS}`);
const LocalFree = kernel32("void *LocalFree(void *)");

function convert(native: Native, data: Buffer): Buffer | undefined {
  const made = { size: 0, data: null };
  if (!native({ size: data.length, data }, null, null, null, null, UI_FORBIDDEN, made)) return undefined;
  const bytes = Buffer.from(koffi.decode(made.data, "uint8_t", made.size));
  LocalFree(made.data);
  return bytes;
}

export function protect(bytes: Buffer): Buffer {
  const sealed = convert(CryptProtectData, bytes);
  if (!sealed) throw new Failure("platform.cannot_encrypt", { systemCode: GetLastError() });
  return sealed;
}

/** Gives nothing for what another user or computer protected. */
export function unprotect(bytes: Buffer): Buffer | undefined {
  return convert(CryptUnprotectData, bytes);
}
