/** What a server answered: its host, its own words, and the HTTP status where that was an error. */
type Answer = { address: string; said: string; status?: number };

const answered = ({ address, said, status }: Answer) => `${address} answered ${status ?? "with an error"}: ${said}`;

export const model = {
  "model.refused": answered,
  "model.busy": answered,
  "model.overflow": answered,
  "model.noCredit": (answer: Answer) => `${answered(answer)}\nThe account is out of credit.`,
  "model.keyRefused": (answer: Answer) => `${answered(answer)}\nCheck the key.`,
  "model.notFound": (answer: Answer) =>
    `${answered(answer)}\nCheck the model's name and model.baseUrl, which usually ends in /v1.`,
  "model.untrusted": ({ address, said }: Answer) =>
    `${address} is not trusted: ${said}\nList your company's certificate in network.certificates.`,
  "model.unreachable": ({ address, said }: Answer) =>
    `Cannot reach ${address}: ${said}. Is it running? Behind a proxy, set HTTPS_PROXY.`,
  "model.connectionLost": ({ address, said }: Answer) => `The reply from ${address} broke off: ${said}`,
  "model.replyUnfinished": ({ said }: { said?: string }) =>
    `The model's reply broke off before its end${said ? `: ${said}` : ""}.`,
  "model.longWait": ({ cause, minutes }: { cause: string; minutes: number }) =>
    `${cause}\nIt asks to wait ${minutes} minutes. Try again then.`,
};
