import { kernel32 } from "./api.ts";

/** The code page of programs that do not use Unicode. */
export const GetACP = kernel32("UINT GetACP()");
