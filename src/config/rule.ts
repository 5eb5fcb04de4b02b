import * as z from "zod";
import { sentence } from "../messages/index.ts";

export const ruleSchema = z
  .string()
  .trim()
  .regex(/^[^\s()]+(\(.+\))?$/s, sentence("config.expected_rule"));
