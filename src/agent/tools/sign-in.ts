import { withSignIn } from "../../mcp/oauth/authorizer.ts";
import { sentence } from "../../messages/index.ts";
import { hasDesktop, openInDefaultBrowser } from "../../platform/default-browser.ts";
import type { Approval } from "../../policy/question.ts";
import type { ToolboxHost } from "./toolbox.ts";

/** Runs a request to a configured server. If that wants a sign-in, a person who is here is offered one. */
export function offeringSignIn<T>(
  server: string,
  work: () => Promise<T>,
  { approvals, emit }: ToolboxHost,
  signal: AbortSignal,
): Promise<T> {
  return withSignIn(work, async (needed) => {
    if (!hasDesktop()) return undefined;
    const question: Approval = {
      kind: "approval",
      title: sentence("mcp.sign_in_title", { name: server }),
      preview: sentence("mcp.sign_in_preview", { scopes: needed.data.scopes as string[] }),
      format: "text",
      rules: [],
    };
    if ((await approvals.ask(server, question, signal)).action !== "accept") return undefined;
    return {
      signal,
      async open(page) {
        const isOpen = await openInDefaultBrowser(page.href);
        emit({ type: "warning", message: sentence("mcp.waiting_for_sign_in", { page: page.href, isOpen }) });
      },
    };
  });
}
