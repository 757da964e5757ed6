// Committed hooks also run for a teammate who has never installed Actgate. They then go to a stand-in, which lets the
// agent read and refuses the rest. It knows only the plainest reading commands, since it has no shell parser.
import { CLIENT_NAMES, CLIENTS } from '@/clients'
import { loadTranslator } from '../hook/translation/load'
import { shellWord } from './shell-word'

// These patterns are read both by `grep -E` and by JavaScript, and are matched against a command as JSON writes it.
const BARE_WORD = `[^ '"\\\\$\`;&|<>(){}!#]+`
const QUOTED_WORD = `'([^'"\\\\]|\\\\["\\\\])*'|\\\\"([^"\\\\$\`!]|\\\\\\\\[A-Za-z.|(])*\\\\"`
const WORD = `(${BARE_WORD}|${QUOTED_WORD}|2>/dev/null|2>&1)`
const READER =
  'cat|cd|echo|find|grep|head|ls|nl|pwd|rg|stat|tail|wc|git (blame|diff|log|ls-files|rev-parse|show|status)'
const SED = `sed -n '?[0-9,]+p'?( [A-Za-z0-9_./][A-Za-z0-9_./-]*)*`
const COMMAND = `((${READER})( ${WORD})*|${SED})`

export const READING_COMMAND = `^"${COMMAND}( ?([|;]|&&|[|][|]) ${COMMAND})*"$`
/** The flags with which those programs write, or start another. */
export const WRITING_FLAG = ` ['\\\\"]*-(delete|exec|ok|fprint|fls|-ou|-pre[^t]|-hostname)`

const TOOLS = Object.values(CLIENTS).map(({ tools }) => tools)
/** A skill can run commands. */
export const READING_TOOLS = [...new Set(TOOLS.flatMap(({ reads }) => reads))].filter(
  (tool) => tool !== 'Skill',
)
const SHELL_TOOLS = [...new Set(TOOLS.flatMap(({ shells }) => shells))]

export function standInRefusal(url: string): string {
  return (
    'Refused, because Actgate gates this repository and this machine is not connected. Ask the user to install ' +
    `Actgate and run \`actgate connect --url ${url}\` here. Until then, you can read files and run plain commands ` +
    'such as cat, ls, grep and git log.'
  )
}

export const STAND_IN_SIGNATURE = '# Written by `actgate connect --shared`.'

export async function standInScript(url: string): Promise<string> {
  const cases = await Promise.all(
    CLIENT_NAMES.map(async (client) => {
      const translator = await loadTranslator(client)
      const [pass, refuse] = [{}, { refusal: 'REASON' }].map((reply) =>
        shellWord(JSON.stringify(translator.write(reply, 'before_tool', {}))).replaceAll(
          'REASON',
          `'"$reason"'`,
        ),
      )
      return `  ${client}) pass=${pass} refuse=${refuse} ;;`
    }),
  )
  return `#!/bin/sh
${STAND_IN_SIGNATURE}
# On a machine that is not connected to Actgate, this script stands in for the hook: it lets an agent read, and refuses
# all else. The client's name is its argument, and the tool call is on its standard input.
reason=${shellWord(standInRefusal(url))}
reading_tools='${READING_TOOLS.join('|')}'
shell_tools='${SHELL_TOOLS.join('|')}'
reading_command=${shellWord(READING_COMMAND)}
writing_flag=${shellWord(WRITING_FLAG)}

payload=$(cat)
# A field that is there twice gives two texts on one line, which no pattern matches.
field() { printf '%s' "$payload" | grep -Eo "\\"$1\\": ?"'"([^"\\\\]|\\\\.)*"' | sed 's/^[^:]*: *//' | tr -d '\\n'; }
matches() { printf '%s\\n' "$1" | grep -Eq -e "$2"; }

client=$1
[ -z "$(field cursor_version)" ] || client=cursor
case $client in
${cases.join('\n')}
  *) exit 2 ;;
esac

tool=$(field tool_name)
if matches "$tool" "^\\"($reading_tools)\\"$" && [ -z "$(field download_path)" ]; then
  echo "$pass"
elif matches "$tool" "^\\"($shell_tools)\\"$" && command=$(field command) &&
  matches "$command" "$reading_command" && ! matches "$command" "$writing_flag"; then
  echo "$pass"
else
  echo "$refuse"
fi
`
}
