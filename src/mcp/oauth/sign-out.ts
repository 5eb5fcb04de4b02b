import { type ProtectedServer, withSignInLocked, writeSignIn } from "./store.ts";
import { revoke } from "./tokens.ts";

/** `forgotten` means that the tokens are gone from this computer, but that their issuer has not ended them. */
export function signOut(server: ProtectedServer): Promise<"revoked" | "forgotten" | "not signed in"> {
  return withSignInLocked(server, async ({ grant, tokens }) => {
    await writeSignIn(server, undefined);
    if (!grant || !tokens) return "not signed in";
    try {
      for (const token of [tokens.refresh, tokens.access]) if (token) await revoke(server, grant, token);
      return "revoked";
    } catch {
      return "forgotten";
    }
  });
}
