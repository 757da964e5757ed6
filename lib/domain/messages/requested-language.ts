import { anyOf, simplify } from './fold'
import { ownProse } from './prose'

const CHINESE_NAME = '(?:简体|繁体)?(?:中文|汉语|普通话)|(?:simplified |traditional )?chinese|mandarin'
const OTHER_NAME = anyOf(
  '[英日韩法德俄][文语]|(?:西班牙|葡萄牙|意大利|越南|阿拉伯)[文语]',
  'english|japanese|korean|french|german|spanish|portuguese|italian|russian|vietnamese|arabic|dutch|hindi',
)
const NAME = `(?:${CHINESE_NAME}|${OTHER_NAME})`
const ANSWER = '(?:回答|回复|答复|作答|交流|沟通|对话|解释|说|讲|聊|总结|输出)'

const REQUEST = new RegExp(
  anyOf(
    `\\b(?:answer|reply|respond|speak|talk|explain|continue|summari[sz]e|say|write|tell me)(?: (?:to|with|me|it|this|that|back|only|always|again|everything|please)){0,3} (?:in |using )?${NAME}`,
    `\\b(?:answers?|replies|responses?) (?:should be |must be )?in ${NAME}`,
    `^(?:please )?(?:use|switch(?: back)? to|in) ${NAME}(?: please| only| from now on)?$`,
    `^${NAME} (?:please|only|pls)$`,
    `${NAME} ?(?:来|进行|[跟和给与]我)?${ANSWER}(?![明的])`,
    `(?:[说讲]|(?:回答|回复)(?:请|都|时)?(?:用|使用|改成|换成)) ?${NAME}`,
    `^(?:请|麻烦|以后|接下来|还是|都){0,3}(?:用|改用|换回|切换到|切回) ?${NAME}(?:吧|就好|就行)?$`,
  ),
)
const REFUSAL = /\b(?:don'?t|do not|stop|never|can'?t|why)\b|不要|不用|别|不会|为什么/
const NAMES_CHINESE = new RegExp(CHINESE_NAME)

/** The language in which the user asks to be answered. The last request in the text wins. */
export function requestedLanguage(text: string): 'zh' | 'other' | null {
  const clauses = simplify(ownProse(text)).split(/[\n,.;!?。]/)
  for (const clause of clauses.reverse()) {
    const request = REQUEST.exec(clause.trim())
    if (request === null || REFUSAL.test(request.input.slice(0, request.index))) continue
    return NAMES_CHINESE.test(request[0]) ? 'zh' : 'other'
  }
  return null
}
