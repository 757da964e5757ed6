import { ANYTHING, HOME, NAME, NUMBER, words } from './argument'

/** Variables that change only how output looks, or that no reading program looks at. */
const HARMLESS_TO_EXPORT = new Set(
  words(`LANG LANGUAGE TZ TERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLORTERM LS_COLORS
    GREP_COLOR GREP_COLORS JQ_COLORS TIME_STYLE QUOTING_STYLE BLOCK_SIZE MANWIDTH CI DEBUG VERBOSE NODE_ENV
    NODE_NO_WARNINGS PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED PYTHONIOENCODING PYTHONUTF8 RUST_BACKTRACE RUST_LOG
    CARGO_TERM_COLOR GOOS GOARCH CGO_ENABLED GO111MODULE GIT_OPTIONAL_LOCKS GIT_TERMINAL_PROMPT GIT_CONFIG_NOSYSTEM
    GIT_LITERAL_PATHSPECS GIT_NO_REPLACE_OBJECTS GH_REPO GH_NO_UPDATE_NOTIFIER GH_PROMPT_DISABLED GH_FORCE_TTY
    PIP_DISABLE_PIP_VERSION_CHECK IFS FOO BAR DIR FILE FILES ROOT REPO BASE BRANCH PATTERN TARGET SRC NAME`),
)

/** Names that scripts make up for themselves. */
const SCRIPTS_OWN =
  /^(MY_[A-Z]+|(SRC|SOURCE|SEARCH|ROOT|BASE|PROJECT|REPO|WORK|TARGET|TEST)_(DIR|FILE|ROOT|VAR))$/

/** Families that a user's shell may already export, so that even a bare assignment steers other programs. */
const STEERING = [
  /^(PATH|path|cdpath|fpath|HOME|PWD|OLDPWD|ENV|SHELL|SHELLOPTS|PS[0-4]|PROMPT\w*|GLOBIGNORE|EXECIGNORE|HIST\w+)$/,
  /^(TMPDIR|TAPE|ZDOTDIR|VISUAL|BROWSER|CC|CXX|POSIXLY_CORRECT|(READ)?NULLCMD|ZIPINFO|UNZIP|GZIP|BZIP2?|XZ_\w+)$/,
  /^(GIT|GH|LD|DYLD|BASH|XDG|SSH|NODE|NPM|npm|YARN|PIP|UV|CARGO|RUSTUP|JAVA|JDK|CURL|DOCKER|RIPGREP|BAT|GCONV)_/,
  /^(LESS|PYTHON|PERL|RUBY|RUSTC|KUBE|BASHOPTS|GO(ENV|ROOT|TOOLCHAIN|PROXY))/,
  /([A-Z]PATH|LIBRARY_PATH|PAGER|EDITOR|_OPTIONS|_OPTS|[A-Z]FLAGS|_HOME|ASKPASS|_proxy|_PROXY)$/,
]

function isHarmlessToExport(name: string, value: string): boolean {
  if (/^(GIT_|GH_|MAN|BAT_)?PAGER$/.test(name)) return value === '' || value === 'cat'
  if (/^GIT_CONFIG_(GLOBAL|SYSTEM)$/.test(name)) return value === '/dev/null'
  return HARMLESS_TO_EXPORT.has(name) || name.startsWith('LC_') || SCRIPTS_OWN.test(name)
}

/** Whether the variable can be set without making a read-only program write files or run other code. */
export function isHarmlessAssignment(name: string, value: string, exported: boolean): boolean {
  if (isHarmlessToExport(name, value)) return true
  if (STEERING.some((family) => family.test(name))) return false
  return !exported || name === name.toLowerCase()
}

const INHERITED = new Map<string, string>([
  ['HOME', HOME],
  ['USERPROFILE', HOME],
  ['XDG_CONFIG_HOME', `${HOME}/.config`],
  ['XDG_DATA_HOME', `${HOME}/.local/share`],
  ['APPDATA', `${HOME}/AppData/Roaming`],
  ['LOCALAPPDATA', `${HOME}/AppData/Local`],
  ...words('? $ # ! RANDOM LINENO SECONDS UID EUID PPID COLUMNS LINES').map(
    (name) => [name, NUMBER] as const,
  ),
  ...words(`USER LOGNAME HOSTNAME SHELL PATH OLDPWD TMPDIR VIRTUAL_ENV CONDA_PREFIX GOPATH GOROOT GOMODCACHE
    JAVA_HOME CARGO_HOME CLAUDE_PROJECT_DIR`).map((name) => [name, NAME] as const),
])

/** What a variable holds when the command did not set it. An earlier call may have put anything there. */
export function inheritedValue(name: string): string {
  return INHERITED.get(name) ?? ANYTHING
}
