# Deskhand's settings. Each value shown is the default or an example; remove the # to set it.
# Later wins: the home folder's file, the project's, --config FILE, flags.
version: 1

# language: auto            # en or zh; auto follows the system. DESKHAND_LANG wins.

# model:
#   provider: deepseek      # local, openai, anthropic, deepseek, qwen, kimi, glm, openrouter,
#                           # ollama, lmstudio or openai-compatible
#   name: deepseek-flash    # for local: a .gguf file, or OWNER/REPOSITORY:Q4_K_M on the hub
#   apiKeyEnv: DEEPSEEK_API_KEY
#   baseUrl: https://api.deepseek.com/v1
#   vision: false
#   contextWindow: 128000
#   toolCalls: auto         # or native, text, constrained
#   small: false            # a short prompt and more help; unset, the model's size decides

# Reading inside the project, commands that only look and keeping the board are always allowed.
# The rest asks. Deny wins.
# permissions:
#   allow: [write, "shell__run(npm test *)"]
#   deny: ["files__read(**/.env)"]

# For each prompt.
# limits:
#   steps: 200
#   minutes: 30
#   tokens: 2000000

# files:
#   encoding: gb18030       # of text that is neither UTF-8 nor marked by a BOM

# shell:
#   program: bash           # or pwsh, powershell, cmd, or a path
#   timeout: 120            # seconds
#   sandbox: false          # confine commands to the project, and run them without asking (Linux)

# undo:
#   commands: true          # also record what commands change
#   megabytes: 1000         # for each project

# Claude Code's events, input and exit codes: only exit code 2 reaches the model.
# hooks:
#   PostToolUse:
#     - matcher: files__edit|files__write
#       hooks: [{type: command, command: npm run -s lint >&2 || exit 2}]

# network:
#   proxy: http://proxy.example.com:8080
#   certificates: [company.pem]

# One command line or address each, or an entry pasted from another host.
# mcpServers:
#   db: npx -y some-server --read-only
#   tracker: https://mcp.example.com/mcp    # "deskhand mcp login tracker" signs in

# docs:
#   folders: [./docs]

# browser:
#   executable: chromium    # unset, the first of Edge, Chrome and Chromium that is installed
#   headless: true
#   keepProfile: false      # keep cookies and logins between runs

# gui:
#   whitelist: [cmake-gui]  # the only programs that may be launched, read or touched
#   confirm: true
#   locate: [accessibility, template, ocr]
#   secrets: []             # environment variables that may be typed
#   timeout: 10             # seconds to wait for a target

# Read from the home folder's file, when the background process starts.
# board:
#   port: 3456
#   petCorner: bottom-right
#   notify: true            # when a task is blocked or an approval waits
#   notifyAfter: 60         # seconds
#   speak: false

# jobs:
#   allow: []               # rules that every new job gets, with no confirmation
#   idle: 30                # seconds without mouse or keyboard input before a desktop job starts
#   concurrency: 2          # prompts and work that run at once
#   lease: 30               # seconds of silence after which a worker of the pool counts as lost
