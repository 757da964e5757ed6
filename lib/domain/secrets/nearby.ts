import { MASK } from './formats'

const TELLING_WORD =
  /pass(?:word|wd|phrase)|requirepass|pwd|secret|token|credential|(?:api|access|private)[ _-]?key|密[码碼钥鑰]/gi
const WORD = /(?<![\w+/.-])[A-Za-z\d+_-]{12,200}(?![\w+/-]|\.\w)/g
/** How far after a telling word a secret may begin, and how far the text is read for it. */
const REACH = 40
const READ = REACH + 202

/** A generated password mixes cases and digits throughout. A name such as `useOAuth2Callback` or a hash does not. */
function looksRandom(word: string): boolean {
  const digitRuns = word.match(/\d+/g)?.length ?? 0
  const caseChanges = word.match(/[a-z]\d*[A-Z]/g)?.length ?? 0
  return digitRuns >= 2 && caseChanges >= 2 && !/[a-z]{6}|[A-Z][a-z]{3,}[\d_-]*[A-Z][a-z]{3}/.test(word)
}

/** Masks a random-looking word soon after a telling one, as in "I changed the password to …", whatever the syntax. */
export function maskNearTellingWords(text: string): string {
  let masked = ''
  let copied = 0
  for (const telling of text.matchAll(TELLING_WORD)) {
    const start = telling.index + telling[0].length
    if (start < copied) continue
    const found = [...text.slice(start, start + READ).matchAll(WORD)].find(
      (word) => word.index > 0 && word.index <= REACH && looksRandom(word[0]),
    )
    if (!found) continue
    masked += text.slice(copied, start + found.index) + MASK
    copied = start + found.index + found[0].length
  }
  return masked + text.slice(copied)
}
