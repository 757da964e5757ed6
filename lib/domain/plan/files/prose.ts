import { LONGEST_PATH, pathsOf, type Setting } from './candidate'

export type Piece = string | { readonly paths: readonly string[] }

const WORD = /(?:[\p{L}\p{N}\p{M}_./\\*@+~$#:%=?()[\]-]|\{[^{}\s]*\})+/gu
const HAN = /\p{Script=Han}/u
// Chinese has no spaces, so a word is cut after each extension and before the path that a verb leads to.
const AFTER_EXTENSION = /(?<=\.[A-Za-z][A-Za-z\d]{0,11}(?::\d{1,6}(?:-\d{1,6})?)?)(?=[(:]?\p{Script=Han})/u
const BEFORE_LATIN_PATH = /^[^/]*\p{Script=Han}[):]*(?=[A-Za-z_]|\.[a-z]+[./]|\.\/)/u
const THROUGH_LAST_VERB =
  /^[^/]*(?:修改|新增|新建|添加|创建|建立|删除|刪除|移除|编辑|編輯|调整|調整|补充|更新(?!日[志誌]|记录)|重命名为|改为|以及|[在把将將和与及到:])(?=[^./])/u
const REMARK = /(?<=\w)\((?:new|modif|edit|updat|delet|creat|add|renam|remov|line|L?\d)[^()]*\)?$/i

/** Cuts prose into the paths that it names and the text between them. */
export function piecesOfProse(text: string, setting: Setting): Piece[] {
  const pieces: Piece[] = []
  let position = 0
  for (const match of text.matchAll(WORD)) {
    const [word] = match
    if (!/[./\\]|file|[A-Z]{5}/.test(word)) continue
    let offset = match.index
    for (const part of HAN.test(word) ? word.split(AFTER_EXTENSION) : [word]) {
      const isAlone = part.length === text.length
      for (const candidate of part.length > LONGEST_PATH ? [] : candidatesIn(part, isAlone)) {
        const paths = pathsOf(withoutEscapes(candidate), isAlone ? setting : 'prose')
        const start = offset + part.indexOf(candidate)
        if (paths.length === 0 || start < position) continue
        pieces.push(text.slice(position, start), { paths })
        position = start + candidate.length
      }
      offset += part.length
    }
  }
  pieces.push(text.slice(position))
  return pieces
}

function candidatesIn(word: string, isAlone: boolean): string[] {
  const text = trimPunctuation(word)
  if (!HAN.test(text) || /:\/\//.test(text)) return [text]
  if (
    !/\.[A-Za-z][A-Za-z\d]*(?::[\d-]+)?$|\/$/.test(text) ||
    /\p{Script=Han}\.(?:env|git)[a-z]*$/u.test(text)
  ) {
    const latin = text.matchAll(/[\w./*-]+(?:(?<!\/)|(?=目[录錄]|文件夹|[下中里内]))(?![\w./*-])/g)
    return [...latin].map(([run]) => trimPunctuation(run))
  }
  if (isAlone && !THROUGH_LAST_VERB.test(text)) return [text]
  const latin = text.replace(BEFORE_LATIN_PATH, '')
  return [trimPunctuation(latin === text ? text.replace(THROUGH_LAST_VERB, '') : latin)]
}

/** Takes off what a sentence or emphasis put around a path, and keeps the brackets of `(shop)/[id].tsx`. */
function trimPunctuation(word: string): string {
  let text = word.replace(/(?<![.:?])[.:?]+$/, '').replace(REMARK, '')
  for (let round = 0; round < 3; round += 1) {
    text = text
      .replace(/^:|^\*(?=[\p{L}\d])|(?<=\.\w{1,12})[*_]$/u, '')
      .replace(/^\((?![^()]*\)[/.\w])|^\[(?![^\]]*\][\]/.])/, '')
    if (/[\w/][)\]]+$/.test(text) && !/\([^()]*\)$|\/\[[^/]*\]$/.test(text))
      text = text.slice(0, -1).replace(/\.$/, '')
  }
  return /^_[^_].*_$/.test(word.replace(/[.:]$/, '')) ? text.replace(/^_/, '') : text
}

function withoutEscapes(word: string): string {
  return word.replace(/\\([_*[\]()])/g, '$1')
}
