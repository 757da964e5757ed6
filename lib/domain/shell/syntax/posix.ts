// A client may run a command with `sh`, which reads some of Bash's syntax as other commands. These functions find the
// places where it would then do something that Bash would not. Syntax that `sh` merely rejects needs no entry.
import type { Command, Redirection, TestExpression } from 'unbash'

/** `sh` reads `a &>file b` as `a` in the background, and then `>file b`. */
export function backgroundingRedirect(redirects: readonly Redirection[]): Redirection | undefined {
  return redirects.find(({ operator }) => operator.startsWith('&>'))
}

/** The words that `sh` would run as a command of their own, as `touch x` in `ls &>/dev/null touch x`. */
export function wordsAfterBackgrounding({ name, args, redirects }: Command): string {
  const end = backgroundingRedirect(redirects)?.end ?? Number.POSITIVE_INFINITY
  return [...(name ? [name] : []), ...args]
    .filter(({ pos }) => pos >= end)
    .map(({ text }) => text)
    .join(' ')
}

/**
 * `sh` has no `[[`, so it reads `>` as a redirect, and what follows `||`, `&&` or `|` as a command. A command that
 * starts with a flag, as in `[[ -f a || -f b ]]`, is never found.
 */
export function testRunsInSh(node: TestExpression, startsCommand = false): boolean {
  switch (node.type) {
    case 'TestUnary':
      return false
    case 'TestBinary':
      return (
        startsCommand ||
        node.operator === '>' ||
        (node.operator === '=~' && /^[^(]*[|;&>][^(]*$/.test(withoutQuotes(node.right.text)))
      )
    case 'TestLogical':
      // `[[` is not found and so fails, which means that only `||` leads on to another command.
      return node.operands.some((operand, index) =>
        testRunsInSh(operand, startsCommand || (index > 0 && node.operator === '||')),
      )
    case 'TestNot':
      return testRunsInSh(node.operand, startsCommand)
    default:
      // `sh` rejects a parenthesis inside `[[ ]]` as a syntax error, so nothing runs.
      return false
  }
}

/**
 * `sh` reads `(( text ))` as a command in two subshells. It finds no command named like `count++`.
 * A comparison such as `(( lines > 10 ))` is everyday Bash, so it counts only for a client that is known to use `sh`.
 */
export function arithmeticRunsInSh(body: string, mayUseSh: boolean): boolean {
  if (!mayUseSh && /^\s*\$?\w+\s*[<>=!]=?\s*\d+\s*$/.test(body)) return false
  return !/^\s*\w+(\+\+|--)\s*$/.test(body)
}

/** In `$[…]`, `$'…'` and `name[…]=`, `sh` sees plain text, so an operator or an escaped quote in it takes effect. */
export function wordSplitsInSh(text: string): boolean {
  return text.startsWith("$'") ? text.includes("\\'") : /[>;&|\n]/.test(withoutQuotes(text))
}

function withoutQuotes(text: string): string {
  return text.replace(/\\.|'[^']*'|"[^"]*"/g, '')
}
