import * as z from "zod";
import { TYPING_MS } from "../../platform/typing.ts";

const METHODS = ["accessibility", "template", "ocr"] as const;

export const gui = z
  .strictObject({
    whitelist: z.array(z.string().trim().min(1)).default([]),
    confirm: z.boolean().default(true),
    locate: z
      .array(z.enum(METHODS))
      .min(1)
      .default([...METHODS]),
    /** Names of environment variables that may be typed. */
    secrets: z.array(z.string().min(1)).default([]),
    /** Seconds that an action waits for its target, and then for its expected state. */
    timeout: z.number().positive().max(3600).default(10),
    retries: z.int().min(0).max(5).default(2),
    /** On Windows, the pause after each typed character. */
    typingMilliseconds: z.number().min(0).max(1000).default(TYPING_MS),
    auditMegabytes: z.number().positive().default(200),
  })
  .prefault({});

export type GuiConfig = z.infer<typeof gui>;
