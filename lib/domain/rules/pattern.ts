import { baseName, display } from '../shell/argument'
import { guessInnerCommand, isRunner } from '../shell/hazards/runners'
import type { SimpleCommand } from '../shell/types'
import { matchesWildcards } from '../shell/wildcards'
import { inUsualSpelling } from './spellings'

/** Stands for a star that is only a star: one in a command, or one quoted in a pattern. */
const PLAIN_STAR = '\uFDD5'
const WORD = /(?:'[^']*'|"[^"]*"|\S)+/g
const QUOTED = /'([^']*)'|"([^"]*)"/g

function withPlainStars(text: string): string {
  return text.replaceAll('*', PLAIN_STAR)
}

export function patternWords(pattern: string): string[] {
  return (pattern.match(WORD) ?? []).map((word) =>
    word.replace(QUOTED, (_match, single?: string, double?: string) =>
      withPlainStars(single ?? double ?? ''),
    ),
  )
}

/** The pattern that matches these words and no others. */
export function exactPattern(words: readonly string[]): string {
  const quote = (word: string): string => `'${word.replaceAll("'", `'"'"'`)}'`
  return words.map((word) => (/^[^\s'"*]+$/.test(word) ? word : quote(word))).join(' ')
}

export function wordsOf(command: SimpleCommand): string[] {
  return [...command.assignments, ...command.words.map((word) => word.text)].map(display)
}

/** The command as a person would type it. */
export function textOf(command: SimpleCommand): string {
  return wordsOf(command)
    .map((word) => (/\s/.test(word) ? exactPattern([word]) : word))
    .join(' ')
}

function fits(patternWord: string | undefined, word: string | undefined): boolean {
  return (
    patternWord !== undefined && word !== undefined && matchesWildcards(patternWord, withPlainStars(word))
  )
}

/**
 * For rules that allow, which must not reach further than they say. A `*` stays within one word,
 * and a last `*` on its own stands for any further words, or none.
 */
export function matchesExactly(pattern: readonly string[], command: SimpleCommand): boolean {
  const open = pattern.at(-1) === '*'
  const fixed = open ? pattern.slice(0, -1) : pattern
  const count = command.assignments.length + command.words.length
  if (open ? count < fixed.length : count !== fixed.length) return false
  const words = wordsOf(command)
  return fixed.every((patternWord, index) => {
    const several = command.words[index - command.assignments.length]?.many
    return fits(patternWord, words[index]) && !(several && patternWord === '*')
  })
}

/**
 * For `never`, which must not be dodged by a detail: the program may have any path or stand behind `npx`, flags may stand
 * anywhere and in any spelling, and more words may follow. `git push --force` matches `git -C app push origin -f`.
 */
export function matchesLoosely(pattern: readonly string[], command: SimpleCommand): boolean {
  const [program, ...wanted] = pattern
  const name = display(command.words[0]?.text ?? '')
  if (!fits(program, name) && !fits(program, baseName(name))) {
    const inner =
      command.effect === 'unknown' &&
      guessInnerCommand(command.words, (each) => isRunner(each) || fits(program, each))
    return (
      matchesExactly(pattern, command) ||
      (inner ? matchesLoosely(pattern, { ...command, words: inner }) : false)
    )
  }
  const words = command.words.slice(1).map((word) => display(word.text))
  const respelled = (list: readonly string[]): string[] => inUsualSpelling(baseName(name), list)
  return holdsWords(wanted, words) || holdsWords(respelled(wanted), respelled(words))
}

function holdsWords(wanted: readonly string[], words: readonly string[]): boolean {
  const flags = wanted.filter((word) => word.startsWith('-'))
  const operands = wanted.filter((word) => !word.startsWith('-'))
  return flags.every((flag) => hasFlag(flag, words)) && hasOperands(operands, words)
}

function hasFlag(flag: string, words: readonly string[]): boolean {
  if (words.some((word) => fits(flag, word) || fits(`${flag}=*`, word))) return true
  const letters = words.filter((word) => /^-[A-Za-z]+$/.test(word)).join('')
  return /^-[A-Za-z]+$/.test(flag) && [...flag].every((letter) => letters.includes(letter))
}

function hasOperands(operands: readonly string[], words: readonly string[]): boolean {
  let position = 0
  let skipsAny = false
  for (const [index, operand] of operands.entries()) {
    // The first two operands are taken for subcommands, so only flags and their values may come before them. From the third
    // operand, or the first that looks like a path, any other words may come in between.
    skipsAny ||= /[*./]/.test(operand) || index >= 2
    if (operand === '*') continue
    while (!fits(operand, words[position])) {
      const isFlagOrValue = words[position]?.startsWith('-') || /^-[^=]+$/.test(words[position - 1] ?? '')
      if (position >= words.length || !(skipsAny || isFlagOrValue)) return false
      position += 1
    }
    position += 1
    skipsAny = false
  }
  return true
}
