// The commands that ship finished work: they stage, commit, push or open a pull request, and edit no file.
import { isSecretFile } from '../secrets/files'
import { isLiteral } from '../shell/argument'
import { splitGitCommand } from '../shell/hazards/git'
import { flagTable, type Options, parseOptions } from '../shell/options'
import type { Argument, SimpleCommand } from '../shell/types'

const GLOBAL_FLAGS = flagTable('-C= -c= --no-pager')
const HARMLESS_SETTING = /^(user\.(name|email)|commit\.gpgsign|color\.\w+|core\.quotepath)=/i
const HARMLESS_VARIABLE = /^(GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL|DATE)=|GIT_EDITOR=(true|:)$)/

/** With these, git or gh would start a program of the command's choosing, or change the work tree. */
const STARTS_OR_EDITS = /^--(receive|exec|ed|ha|mer|kee|wor|recurse)/

const FORCED = /^(--f(o(r(ce?)?)?)?$|-\w*f)/
/** A tag can start a release, and an address is none of the repository's remotes. */
const BEYOND_A_BRANCH =
  /^--(ta|fol|all|bra|mir|repo)|^tag$|refs\/tags\/|^v\d+(\.\d+)+|:\/\/|^[^\s/:]+[@.][^\s/:]+:|^(\.{0,2}|~)\//

export function isPullRequestTool(tool: string): boolean {
  return /(create|update)_(pull|merge)_request$/.test(tool)
}

function hasOnly(args: readonly Argument[], flags: string): Options | null {
  return parseOptions(args, flagTable(flags))
}

/** With force, git stages what it would ignore. */
function stagesNoSecret(args: readonly Argument[]): boolean {
  return !args.some(({ text }) => FORCED.test(text) || isSecretFile(text))
}

function sendsSecret(texts: readonly string[]): boolean {
  return texts.some((text, index) =>
    /^(-F|--body-file)$/.test(texts[index - 1] ?? '') || text.startsWith('--body-file=')
      ? isSecretFile(text.replace('--body-file=', ''))
      : false,
  )
}

const SUBCOMMANDS: Record<string, (args: readonly Argument[]) => boolean> = {
  add: stagesNoSecret,
  stage: stagesNoSecret,
  commit: () => true,
  push: (args) => !args.some(({ text }) => BEYOND_A_BRANCH.test(text)),
  reset: (args) => hasOnly(args, '-q --quiet --soft --mixed') !== null,
  restore: (args) => hasOnly(args, '-q -S --quiet --staged')?.has('-S --staged') ?? false,
  rm: (args) => hasOnly(args, '-q -r -f --quiet --force --cached')?.has('--cached') ?? false,
}

export function isShippingCommand({ words, assignments }: SimpleCommand): boolean {
  const [program, ...args] = words
  if (!program || !isLiteral(program) || !assignments.every((each) => HARMLESS_VARIABLE.test(each)))
    return false
  const texts = args.map(({ text }) => text)
  if (/^(gh|glab)$/.test(program.text))
    return (
      /^((-R|--repo) \S+ )?(pr|mr) (create|new|edit|update|ready|comment|note)( |$)/.test(texts.join(' ')) &&
      !sendsSecret(texts)
    )
  if (program.text !== 'git' || texts.some((text) => STARTS_OR_EDITS.test(text))) return false
  const [global, [subcommand, ...rest]] = splitGitCommand(args)
  const settings = parseOptions(global, GLOBAL_FLAGS)?.values('-c')
  const isPlain = settings?.every(({ text }) => HARMLESS_SETTING.test(text)) ?? false
  const name = subcommand?.text ?? ''
  return isPlain && Object.hasOwn(SUBCOMMANDS, name) && SUBCOMMANDS[name]?.(rest) === true
}
