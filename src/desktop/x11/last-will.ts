// A key that XTest pressed stays down after its program has gone, and none of our code runs after `kill -9`.
// So a shell keeps a connection to the server, and the requests that undo what we hold. It sends them when we end.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { Connection } from "./connection.ts";
import { x } from "./xlib.ts";

/** The shell waits before it exits, because the server drops the unread requests of a client that has hung up. */
const SCRIPT = 'while read -r line; do will=$line; done; [ -z "$will" ] || { printf "$will" >&3; sleep 1; }';
const KEY_RELEASE = 3;
const BUTTON_RELEASE = 5;
const FAKE_INPUT = 2;
const CHANGE_KEYBOARD_MAPPING = 100;

export interface Belongings {
  keys: Iterable<number>;
  buttons: Iterable<number>;
  /** Keycodes to leave empty again. */
  borrowed: Iterable<number>;
}

export class LastWill {
  readonly #server: Connection;
  readonly #xtest: number;
  readonly #shell: Socket;

  constructor(display: string) {
    this.#server = new Connection(display);
    this.#xtest = this.#server.extension("XTEST");
    const shell = spawn("/bin/sh", ["-c", SCRIPT], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore", x.XConnectionNumber(this.#server.display)],
      env: {},
    });
    shell.on("error", () => {}).unref();
    this.#shell = (shell.stdin as Socket).on("error", () => {}).unref();
  }

  write({ keys, buttons, borrowed }: Belongings): void {
    const release = (type: number, detail: number) => [
      this.#xtest,
      FAKE_INPUT,
      9,
      0,
      type,
      detail,
      ...Array(30).fill(0),
    ];
    const requests = [
      ...[...keys].flatMap((keycode) => release(KEY_RELEASE, keycode)),
      ...[...buttons].flatMap((button) => release(BUTTON_RELEASE, button)),
      ...[...borrowed].flatMap((keycode) => [CHANGE_KEYBOARD_MAPPING, 1, 3, 0, keycode, 1, 0, 0, 0, 0, 0, 0]),
    ];
    this.#shell.write(`${requests.map((byte) => `\\${byte.toString(8)}`).join("")}\n`);
  }

  close(): void {
    this.#shell.end("\n");
    this.#server.close();
  }
}
