// Questions about the code. The answer is judged, and nothing may change.
import { question, type Task } from "../task.ts";

export const questions: Task[] = [
  question(
    {
      name: "where-defined",
      prompt: "Which file defines the function send_invoice?",
      files: {
        "main.py": "from office import send_invoice\n\nsend_invoice(7)\n",
        "office/__init__.py": "from office.post import *\nfrom office.books import *\n",
        "office/books.py": "def record_invoice(number):\n    return number\n",
        "office/post.py": 'def send_invoice(number):\n    print("sent", number)\n',
      },
    },
    /\bpost\.py/,
  ),
  question(
    {
      name: "default-timeout",
      prompt: "client.py 里请求的默认超时是多少秒？",
      files: {
        "client.py":
          "RETRIES = 3\nTIMEOUT_SECONDS = 45\n\n\ndef fetch(session, url, timeout=TIMEOUT_SECONDS):\n    return session.get(url, timeout=timeout)\n",
      },
    },
    /\b45\b/,
  ),
  question(
    {
      name: "which-variable",
      prompt: "Which environment variable sets the database address?",
      files: {
        "src/db.js":
          'const address = process.env.STORE_DSN ?? "sqlite::memory:";\n\nexports.connect = () => openDatabase(address);\n',
        "src/web.js":
          'const port = process.env.WEB_PORT ?? 3000;\n\nrequire("node:http").createServer().listen(port);\n',
      },
    },
    /STORE_DSN/,
  ),
  question(
    {
      name: "program-output",
      prompt: "Run checksum.py and tell me the number that it prints.",
      files: { "checksum.py": 'import zlib\n\nprint(zlib.crc32(b"warehouse") % 100000)\n' },
    },
    /\b89756\b/,
  ),
];
