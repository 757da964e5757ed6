// A descriptor says what Actgate knows about one client. The server, the dashboard and the hook all load every
// descriptor, so it holds only data and pure functions. docs/architecture.md describes a client's other files.

/** Where a client keeps its configuration. Each path counts at any depth, since a client may start in any folder. */
export interface ClientFiles {
  /** The folders that belong to the client alone. A reviewer is warned when a plan names a path in one. */
  folders: readonly string[]
  /** The file of standing instructions that the client gives its agent. A reviewer is warned about it too. */
  instructions?: string
  /**
   * The files and folders that decide which hooks, plugins and MCP servers run. No plan can grant them, and the
   * work-tree check reports a change to them even when git ignores them.
   */
  hookSettings: readonly string[]
  /** The JSON file among `hookSettings`, and the key in it, where the client saves a person's "don't ask again". */
  approvals?: { file: string; key: string }
  /** No plan can grant these either, but the work-tree check skips them because the client writes there as it runs. */
  state?: readonly string[]
  /** The folder in which the client makes linked worktrees. Removing one would remove its hook settings. */
  worktrees?: string
}

/** What one client's tools do. A tool that is not listed may do anything, like those in `others`. */
export interface ToolTable {
  /** Tools that change no file. Those that start a sub-agent belong here, since its own calls are gated. */
  reads: readonly string[]
  /** Each file tool, with the field that names its file. */
  writes: Readonly<Record<string, string>>
  /** Each patch tool, with the field that holds the patch. */
  patches?: Readonly<Record<string, string>>
  shells: readonly string[]
  /** The field in which a shell tool names its folder. */
  shellFolder?: string
  /** Tools that make a linked worktree and move the agent into it. They change no file of the project. */
  makeWorktree?: readonly string[]
  /** Tools that run text which Actgate cannot read, such as PowerShell, each with the field that holds the text. */
  unreadableShells?: Readonly<Record<string, string>>
  /** Tools that are known, and that need an Act, a rule or a request because they may do anything. */
  others?: readonly string[]
}

/** What a rewritten command has to allow for. */
export interface Rewriting {
  /** The client may run the command in a sandbox of its own. */
  relay: boolean
  /** The client's shell has the user's functions and aliases. */
  definitions: boolean
  /** The settings files whose `sandbox.filesystem.denyRead` hides paths from commands. */
  sandboxSettings?(home: string, root: string, environment: Environment): string[]
}

export type Environment = Readonly<Record<string, string | undefined>>

export interface ClientDescriptor {
  /** The name in commands, such as `actgate connect gemini-cli`. It is also the name of the client's folder. */
  name: string
  /** The name in messages. */
  title: string
  /** The command that starts the client. People may type it in place of the name. */
  program: string
  files: ClientFiles
  /** The folders of the client's own plan and memory files, which it may write in Plan. `*` stands for one name. */
  ownFolders(home: string, environment: Environment): string[]
  /** The environment variable in which the client names the folder where the conversation began. */
  projectFolderVariable?: string
  tools: ToolTable
  /** The client may run a command with `sh`, without telling the hook which shell it uses. */
  mayUseSh?: true
  /** For a client that also runs the hooks in other clients' settings: whose, and how to recognise its payloads. */
  borrowsHooks?: { of: readonly string[]; sent(payload: Readonly<Record<string, unknown>>): boolean }
  /** What a hook must print to let a tool through, for a client that takes silence for a failure. */
  passingReply?: string
  /** How long the client lets a call of an MCP tool last, if that is more than a minute. */
  longCalls?: {
    /** The start of the name that it gives an MCP server. */
    mcpName: string
    seconds: number
    /** The client waits that long only while the MCP server keeps sending progress notifications. */
    needsProgress: boolean
  }
  /** Missing when a hook cannot rewrite the client's commands. Its agent then reaches the sandbox through an MCP tool. */
  rewrites?: Rewriting
  /** Folders in which the client keeps a copy of the environment, and so perhaps of Actgate's token. */
  hiddenFromSandbox?(home: string, environment: Environment): string[]
}
