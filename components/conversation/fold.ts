const FOLD_CHARACTERS = 1200
/** The progress table and the plan that close a reply, both of which the page already shows. */
const APPENDIX = /\n---\n+## (?:Task progress|Updated plan|当前任务进度|更新后的计划)\n/

/** The part of a long text that shows before "Show all": whole paragraphs where it can be. */
export function opening(text: string): string {
  if (text.length <= FOLD_CHARACTERS) return text
  const paragraphEnd = text.lastIndexOf('\n\n', FOLD_CHARACTERS)
  return paragraphEnd > FOLD_CHARACTERS / 4
    ? text.slice(0, paragraphEnd)
    : `${text.slice(0, FOLD_CHARACTERS).replace(/[\ud800-\udbff]$/, '')}…`
}

export function replyOpening(reply: string): string {
  return opening(reply.split(APPENDIX, 1)[0] ?? reply)
}
