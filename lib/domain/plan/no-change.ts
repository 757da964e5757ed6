import { foldWords, wordsOf } from './labels'

const CHANGE =
  '(?:modif|chang|touch|edit|alter|updat|affect|delet|remov)(?:e|es|ed|y|ied|ying|ing|ications?|s)?'
const ADVERBS = '(?:(?:to|be|being|need|needs|require|going|any|further|code|directly) ){0,4}'
/** These deny a change whatever their subject: "the vendored code we must not touch". */
const DENIAL = new RegExp(
  [
    String.raw`\b(?:not|never|don t|won t|doesn t|mustn t|shouldn t|without|avoid|no need) ${ADVERBS}${CHANGE}\b`,
    String.raw`\b(?:out of|not in|outside(?: of)?(?: the)?) scope\b|\bnon ?goals?\b|\boff limits\b`,
    '(?:不|无需|无须|毋须|勿|禁止|严禁|避免|未)(?:需要|需|要|用|必|会|得|应该|应|可|能|做|作|再|予|进行|涉及|允许|任何|直接){0,3}(?:修改|改动|变更|更改|变动|调整|触碰|删除|改|动|碰)',
    '不涉及|非目标|不在(?:本次)?(?:修改|改动)?范围|范围之?外',
  ].join('|'),
)
/** These count only when said of files: "behaviour unchanged" describes a change. */
const STATE = new RegExp(
  [
    String.raw`\b(?:un(?:changed|touched|modified|affected)|no ${ADVERBS}${CHANGE}|as is|as it is|alone|excluded)\b`,
    String.raw`\b(?:read only|reference only|for reference|for context)\b`,
    '不变|原样|不受影响|无(?:修改|改动|变更|变化|变动)|只读|仅供?参考|仅作参考|排除',
  ].join('|'),
)
const FILLER =
  /\b(?:the|these|this|those|following|below|any|all|of|to|in|for|are|is|be|will|must|should|do|does|we|i|it|that|which|needed|required|necessary|here|only|at|leave|left|keep|kept|stays?|remains?|existing|explicitly|intentionally|deliberately|files?|paths?|folders?|director(?:y|ies)|modules?|and|or|modify|change|edit|touch|plan)\b|以下|下列|如下|下面|这些|本次|明确|保持|维持|文件夹|文件|档案|目录|模块|路径|部分|内容|范围|列表|清单|本身|现有|已有|[的均都也则内 ]/g
const FILE_WORD = /\b(?:files?|paths?|folders|directories|following|these)\b|文件|档案|以下|下列/
/** Spares most clauses the patterns above, each of which holds one of these. */
const MAY_DENY =
  /\b(?:no|never|un|as\b|alone|avoid|exclud|off|only|for\b|out|without)|n['’]t|[不无無毋勿禁避未非外原只仅僅排]/i
const LONGEST_CLAUSE = 120

function isFiller(words: string): boolean {
  return words.replace(FILLER, '') === ''
}

/**
 * Whether a clause says that files are to be left alone. With `subject: 'none'` it must say nothing else,
 * as after a path: "`a.ts`: no changes" and not "`a.ts`: add a flag that callers need not change".
 */
export function saysNoChange(clause: string, subject: 'any' | 'none'): boolean {
  if (clause.length > LONGEST_CLAUSE || !MAY_DENY.test(clause)) return false
  const words = wordsOf(foldWords(clause))
  const denial = DENIAL.exec(words)
  const match = denial ?? STATE.exec(words)
  if (!match || !isFiller(words.slice(match.index + match[0].length).replace(STATE, ''))) return false
  const head = words.slice(0, match.index)
  if (isFiller(head)) return true
  return (
    subject === 'any' && (denial !== null || (FILE_WORD.test(head) && !/\b(?:with|but|while)\b/.test(head)))
  )
}

/** Whether a heading or a lead-in introduces files that are not to be changed. */
export function introducesNoChange(label: string): boolean {
  return label.split(/[()（）:：,，—–]| - /, 8).some((clause) => saysNoChange(clause, 'any'))
}
