import * as z from "zod";
import { sentence } from "../../messages/index.ts";
import { LEGACY_ENCODING } from "../../platform/text.ts";

/** These do not keep ASCII as it is, or cannot be written. */
const UNFIT = /^(utf-16|iso-2022|iso-8859-8-i|x-)/;

/** The standard name for a label of the WHATWG Encoding Standard, such as windows-1252 for latin1. */
function encodingNamed(label: string): string | undefined {
  try {
    const { encoding } = new TextDecoder(label);
    return UNFIT.test(encoding) ? undefined : encoding;
  } catch {
    return undefined;
  }
}

const encoding = z
  .string()
  .refine(encodingNamed, sentence("config.expected_encoding"))
  .transform((label) => encodingNamed(label) as string);

export const filesSection = z.strictObject({
  /** Of text that is neither UTF-8 nor marked by a BOM. */
  encoding: encoding.default(LEGACY_ENCODING),
});
