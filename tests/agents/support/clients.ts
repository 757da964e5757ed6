// Each client's own model configuration, and its names for the tools. Nothing here knows about hooks.
import { appendFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { ClientName } from '@/clients'
import { type Workstation, writeFiles } from '../../support/workstation'
import type { ToolUse } from '../model/wires'

export interface TestClient {
  /** Files for the home folder. */
  home(model: string, repository: string): Record<string, string | object>
  /** What it needs before it reads a repository's own settings, such as the person's trust. */
  prepareShared?(station: Workstation): void
  env(model: string): Record<string, string>
  /** Headless, and allowed to edit and run commands, so that every refusal is the gate's. */
  command: string[]
  /** The same, for the last conversation. */
  resume?: string[]
  /** A size of the context at which it compacts the conversation. */
  fullContext: number
  /** The answer that it then wants, if it asks in the open. */
  summary?: string
  read(path: string): ToolUse
  write(path: string): ToolUse
  shell(command: string): ToolUse
  actgate(tool: string, input?: object): ToolUse
  subagent(prompt: string): ToolUse
  /** How a sub-agent ends, if not with a text. */
  subagentResult?: ToolUse
}

const CONTENT = 'written\n'
const CODEX = [
  'codex',
  'exec',
  '--sandbox',
  'workspace-write',
  '--config',
  'mcp_optional_startup_grace_ms=60000',
]

/** Without these in each of its folders, OpenCode spends over a minute trying to download its plugin types. */
function openCodePackages(folder: string) {
  const manifest = { dependencies: { '@opencode-ai/plugin': '*' } }
  return {
    [`${folder}/package.json`]: manifest,
    [`${folder}/package-lock.json`]: { packages: { '': manifest } },
    [`${folder}/node_modules/.keep`]: '',
  }
}

/** Cursor and VS Code cannot run without their vendors' servers. */
export const CLIENTS: Record<Exclude<ClientName, 'cursor' | 'vscode'>, TestClient> = {
  'claude-code': {
    home: () => ({ '.claude.json': { hasCompletedOnboarding: true } }),
    prepareShared: ({ home, root }) =>
      writeFiles(home, { '.claude.json': { projects: { [root]: { hasTrustDialogAccepted: true } } } }),
    env: (model) => ({
      ANTHROPIC_BASE_URL: model,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // Auto mode then asks the scripted model for its safety check.
      CLAUDE_CODE_AUTO_MODE_SERVER: '0',
    }),
    command: ['claude', '--allowedTools', 'Bash', '--permission-mode', 'acceptEdits', '-p'],
    resume: ['claude', '--continue', '--allowedTools', 'Bash', '--permission-mode', 'acceptEdits', '-p'],
    fullContext: 990_000,
    summary: '<summary>Sample</summary>',
    read: (file_path) => ({ name: 'Read', input: { file_path } }),
    write: (file_path) => ({ name: 'Write', input: { file_path, content: CONTENT } }),
    shell: (command) => ({ name: 'Bash', input: { command } }),
    actgate: (tool, input = {}) => ({ name: `mcp__actgate__${tool}`, input }),
    subagent: (prompt) => ({
      name: 'Agent',
      input: { prompt, description: 'Sample', subagent_type: 'general-purpose', run_in_background: false },
    }),
  },
  codex: {
    home: (model) => ({
      '.codex/config.toml': `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
# As on a slow machine, it does not wait for an MCP server unless it is told to.
mcp_optional_startup_grace_ms = 1

[features]
plugins = false
apps = false
daemon_auto_start = false

[model_providers.scripted]
name = "scripted"
base_url = "${model}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`,
    }),
    prepareShared: ({ home, root }) =>
      appendFileSync(`${home}/.codex/config.toml`, `[projects."${root}"]\ntrust_level = "trusted"\n`),
    env: () => ({ SCRIPTED_KEY: 'dummy' }),
    command: CODEX,
    resume: [...CODEX, 'resume', '--last'],
    fullContext: 990_000,
    read: (path) => ({ name: 'exec_command', input: { cmd: `cat ${JSON.stringify(path)}` } }),
    write: (path) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+${CONTENT}*** End Patch\n`,
    }),
    shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
    actgate: (name, input = {}) => ({ name, namespace: 'mcp__actgate', input }),
    subagent: (message) => ({ name: 'spawn_agent', namespace: 'multi_agent_v1', input: { message } }),
  },
  opencode: {
    home: (model) => ({
      '.config/opencode/opencode.json': {
        model: 'scripted/model',
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${model}/v1`, apiKey: 'dummy' },
            models: { model: { limit: { context: 200_000, output: 8000 } } },
          },
        },
      },
      ...openCodePackages('.config/opencode'),
    }),
    prepareShared: ({ root }) => writeFiles(root, openCodePackages('.opencode')),
    env: () => ({
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    }),
    command: ['opencode', 'run'],
    resume: ['opencode', 'run', '--continue'],
    fullContext: 990_000,
    read: (filePath) => ({ name: 'read', input: { filePath } }),
    write: (filePath) => ({ name: 'write', input: { filePath, content: CONTENT } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Sample' } }),
    actgate: (tool, input = {}) => ({ name: `actgate_${tool}`, input }),
    subagent: (prompt) => ({
      name: 'task',
      input: { prompt, description: 'Sample', subagent_type: 'general' },
    }),
  },
  'gemini-cli': {
    home: (_model, repository) => ({
      '.gemini/settings.json': {
        model: { name: 'gemini-2.5-pro' },
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      },
      // It refuses to run headless anywhere else.
      '.gemini/trustedFolders.json': { [repository]: 'TRUST_PARENT' },
    }),
    env: (model) => ({
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: model,
      GEMINI_CLI_NO_RELAUNCH: 'true',
    }),
    command: ['gemini', '--approval-mode', 'yolo', '-p'],
    resume: ['gemini', '--resume', 'latest', '--approval-mode', 'yolo', '-p'],
    fullContext: 700_000,
    read: (file_path) => ({ name: 'read_file', input: { file_path } }),
    write: (file_path) => ({ name: 'write_file', input: { file_path, content: CONTENT } }),
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    actgate: (tool, input = {}) => ({ name: `mcp_actgate_${tool}`, input }),
    subagent: (prompt) => ({ name: 'invoke_agent', input: { prompt, agent_name: 'generalist' } }),
    subagentResult: { name: 'complete_task', input: { result: { response: 'It was refused.' } } },
  },
  'copilot-cli': {
    home: (_model, repository) => ({ '.copilot/config.json': { trustedFolders: [dirname(repository)] } }),
    env: (model) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${model}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'claude-sonnet-4.6',
      // It unpacks 240 MB at its first start, so all tests share the result.
      COPILOT_PKG_CACHE_HOME: join(process.env.ACTGATE_TEST_CLIENTS, 'copilot-cache'),
    }),
    command: ['copilot', '--allow-all-tools', '-p'],
    resume: ['copilot', '--continue', '--allow-all-tools', '-p'],
    fullContext: 990_000,
    read: (path) => ({ name: 'view', input: { path } }),
    write: (path) => ({ name: 'create', input: { path, file_text: CONTENT } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Sample' } }),
    actgate: (tool, input = {}) => ({ name: `actgate-${tool}`, input }),
    subagent: (prompt) => ({
      name: 'task',
      input: { prompt, description: 'Sample', name: 'sample', agent_type: 'general-purpose', mode: 'sync' },
    }),
  },
  dsh: {
    // By default it keeps more than a short conversation holds.
    home: () => ({
      '.dsh/cordis.patch.yml':
        '- id: compaction-basic\n  config: { retainTokens: 1, compactionRetries: 0 }\n',
    }),
    env: (model) => ({ DEEPSEEK_API_KEY: 'dummy', DEEPSEEK_BASE_URL: model, DSH_TELEMETRY_DISABLED: '1' }),
    command: ['dsh', '--profile', 'headless'],
    fullContext: 990_000,
    summary: 'Sample',
    read: (file_path) => ({ name: 'read', input: { file_path } }),
    write: (file_path) => ({ name: 'write', input: { file_path, content: CONTENT } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Sample' } }),
    actgate: (tool, input = {}) => ({ name: `mcp__actgate__${tool}`, input }),
    subagent: (prompt) => ({
      name: 'subagent',
      input: { prompt, description: 'Sample', run_in_background: false },
    }),
  },
}

/** Those of these clients that this run of the tests has installed. */
export function installed(...names: ClientName[]) {
  return names.filter((name) => process.env.ACTGATE_TEST_AGENTS?.split(',').includes(name))
}
