const TRADITIONAL =
  '與標術實響範圍計劃畫驟務單風險評應對變動檔問題說項現狀態號負責進當後驗證測試備註參選級時間內稱編優階預會無補寫暫確認換調觸僅讀錄復緩潛關執細體設總覽擬議詳滾發開碼們這將許維樣'
const SIMPLIFIED =
  '与标术实响范围计划划骤务单风险评应对变动档问题说项现状态号负责进当后验证测试备注参选级时间内称编优阶预会无补写暂确认换调触仅读录复缓潜关执细体设总览拟议详滚发开码们这将许维样'
const SIMPLIFIED_FORMS = new Map(
  [...TRADITIONAL].map((character, index) => [character, SIMPLIFIED.charAt(index)]),
)
const TRADITIONAL_CHARACTER = new RegExp(`[${TRADITIONAL}]`, 'g')

/** One spelling for a word whatever its case, width or script, as far as the words of a plan's labels go. */
export function foldWords(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase()
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(TRADITIONAL_CHARACTER, (character) => SIMPLIFIED_FORMS.get(character) ?? character)
    .replaceAll('’', "'")
}

const LONGEST_LABEL = 200
const NUMBERING =
  /^(?:[^\p{L}]|ℹ)*(?:第?[一二三四五六七八九十壹贰叁肆伍\d]+(?:部分|[章节節步])?|(?:part|section) (?:\d+|[ivx]+|[a-e]|one|two|three|four|five)\b|(?:[ivx]+|[a-h])[.)、:])?[^\p{L}]*/u

/** A heading or a column's name, folded and without its numbering and leading ornaments. */
export function labelOf(text: string): string {
  return foldWords(text.slice(0, LONGEST_LABEL).replace(/ℹ|:[a-z_]+:/g, '')).replace(NUMBERING, '')
}

/** Only the words, so that punctuation, emoji and markup make no difference. */
export function wordsOf(label: string): string {
  return label
    .replaceAll('&', ' and ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/ (?=\p{Script=Han})|(?<=\p{Script=Han}) /gu, '')
    .trim()
}
