// Pairs of a Traditional character and its Simplified form, for the words that the rules look for.
const PAIRS =
  '實实現现刪删換换個个調调對对錯错這这執执開开確确認认繼继續续計计劃划畫划沒没麼么嗎吗別别請请幫帮' +
  '煩烦還还為为爲为過过進进應应該该給给讓让將将從从來来後后裡里裏里樣样點点說说話话問问題题驟骤務务' +
  '設设寫写創创優优構构復复複复級级遷迁補补銷销滾滚棄弃暫暂終终著着動动幹干們们並并順顺時时間间會会' +
  '經经剛刚訴诉釋释麽么誰谁幾几結结編编碼码準准許许無无須须變变轉转語语簡简體体漢汉譯译覆复講讲註注' +
  '檔档與与韓韩義义見见議议況况細细書书夠够處处決决關关於于內内質质輯辑邏逻規规則则專专異异佈布據据' +
  '報报測测試试顯显證证當当採采項项嚴严蓋盖標标數数論论謝谢邊边麵面強强錄录減减擴扩併并選选擇择響响' +
  '遲迟'

const SIMPLIFIED = new Map(Array.from(PAIRS.matchAll(/(.)(.)/g), (pair) => [pair[1], pair[2]]))
const TRADITIONAL = new RegExp(`[${[...SIMPLIFIED.keys()].join('')}]`, 'g')

/** Evens out what a keyboard varies: width, case, apostrophes, line ends and invisible characters. */
export function foldTyping(text: string): string {
  return text
    .replace(/\p{Cf}|\p{M}/gu, '')
    .normalize('NFKC')
    .replace(/\r\n?/g, '\n')
    .replace(/[‘’]/g, "'")
    .toLowerCase()
}

/** Keeps every offset, so that a match can be quoted as the user wrote it. */
export function simplify(text: string): string {
  return text.replace(TRADITIONAL, (character) => SIMPLIFIED.get(character) ?? character)
}

/** A group that matches any of the alternatives, each of which is regular-expression source. */
export function anyOf(...alternatives: string[]): string {
  return `(?:${alternatives.join('|')})`
}
