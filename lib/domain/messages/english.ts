import { anyOf } from './fold'
import { type ClauseRules, trigger } from './rules'

const DO_NOT = "(?:don'?t|do not|never|no need to|(?:don'?t|do not) (?:need|have) to|not to)"
const FILLER = anyOf(
  'please|pls|plz|kindly|just|also|now|then|and|but|so|ok|okay|yes|yeah|no|oh|hey|wait|actually|maybe',
  'first|next|finally|btw|simply|quickly|go|go ahead and|sorry|hmm|well|alright|sure|great|cool',
  'yep|yup|nope|nah|right|fine|perfect|nice|good|thanks|lgtm|um|ah|anyway|plus|additionally|perhaps',
)
const OPENING = `^(?:${FILLER} ){0,4}`
const ASKING = anyOf(
  '(?:can|could|would|will) (?:you|u|we)|(?:should|shall) we|please|pls|plz',
  "let'?s|let us|why not|why don'?t (?:you|we)|how about we|what if (?:we|you)",
  '(?:want|need|like) (?:you )?to|have to|(?:you|we) (?:should|must|could|can)|better to|possible to',
  'forget to|remember to|sure to|try to|and|but|then|also',
)
/** Where an imperative can stand. */
const COMMANDING = `(?:^|\\b${ASKING} |[^ -~§¤] ?)(?:${FILLER} ){0,4}`
const OBJECT = '(?= ?:| (?!(?:is|was|are|were|works|looks|seems|fails|failed)\\b)[^ ?¤]|[\\u4e00-\\u9fff§])'
/** After these, a verb is a noun, or tells of something other than a request. */
const NOT_REQUESTED = `(?<!\\b${anyOf(
  "the|an?|this|that|your|my|each|every|nice|good|great|i|i'?ll|i will|let me|did|didn'?t|did not",
  '(?:when|once|after|before|until|while|as|how|why) you|(?:failed|unable|how|used|going) to',
  "cannot|can'?t|could not|couldn'?t|for|it (?:will|would|should)",
)} )`

const PLAIN_ACTION = 'modify|implement|add|delete|remove|rename|replace|refactor|rewrite'
/** Also nouns or everyday verbs, so they count only as imperatives. */
const OTHER_ACTION = anyOf(
  'change|fix|update|create|write|make|use|switch|swap|move|drop|skip|adjust|tweak|edit|convert|migrate',
  'upgrade|downgrade|bump|install|uninstall|extract|split|include|exclude|insert|append|support|disable',
  'enable|increase|decrease|reduce|simplify|optimi[sz]e|improve|get rid of|take out|put|set|turn|build an?',
  'validate|handle|wrap|cache|sort|filter|limit|hide|merge|bring back|restore|translate|ignore|avoid',
  'shrink|widen|shorten|align|center|centre|reorder|reword|log(?= the | an? | every )|combine|inline|comment out|clean up|try(?= an? | another | something )',
  '(?:call|name)(?= it (?!a day))|need(?= an? (?!minute|moment|break|sec)| another )',
  'go with|stick (?:with|to)|go back to|return(?= an? | \\d| null| §)|keep(?= the | it | using )|leave(?= .{1,80} (?:alone|out|as))',
)
const GERUND = '(?:add|remov|delet|chang|modify|renam|us|mak|switch|mov|replac|updat|dropp|skipp)ing'

const STEP = '(?:steps?|tasks?|phases?|parts?|items?)'
const PLANNED_WORK = anyOf(
  '(?:(?:the|this|that|your|our) )?(?:(?:approved|whole|full|above|proposed|following|current) )?(?:plan|proposal)',
  `(?:the |these |those |your )(?:(?:proposed|planned|approved) )?(?:changes|edits)(?! (?:to|in|so)\\b)`,
  `${STEP} #?(?:\\d{1,3}|one|two|three|four|five)`,
  `the (?:next|first|second|third|last|remaining|other) ${STEP}|the rest`,
  '(?:it|this|that|them|everything)(?= ?\\??$| (?:now|then|please|as|all|already)\\b)',
  'as (?:planned|proposed|described|written)|what you (?:proposed|planned)',
)
const CARRY_OUT = `(?:implement|execute|apply|run|do|build|start|begin|finish|carry out) ${PLANNED_WORK}`
/** After "should" or "must", these predict or reassure rather than specify. */
const EXPECTATION = anyOf(
  'be (?:fine|ok|okay|good|enough|done|all|it|there|ready|easy|quick|able|up|back|working|fixed|installed|running|unblocked|set|an? (?:flak|fluke))',
  'work|pass|do|have|take|matter|now|already|see|know|go|ask|wait|worry|hurry|stop|i|we|you|continue|proceed|start|finish|run',
)
const HALT = '(?:stop|cancel|abort|pause|halt)'

const SOME =
  "(?:(?:an?|the|this|that|these|those|your|my|our|its|all|any|another|one) )?(?:[\\w§'-]{1,30} ){0,2}?"
const ENDS_PHRASE =
  '(?= ?\\??$| (?:for|with|on|to|from|against|and|then|when|once|after|before|first|now|please|too|so|called|named|that|as|if|in|again|afterwards|§))'
/** Shipping the work, and looking after the tools around it, change no file of the project. */
const CHORES = anyOf(
  `(?:add|create|make|write|use|update|edit|change|fix|improve|shorten|reword|put up|set up|put (?:it|this|that|them) (?:in|on)) ${SOME}(?:commits?(?: messages?| msg)?|(?:prs?|mrs?|pull requests?|merge requests?)(?: (?:description|title|body|summary))?|(?:new |feature |git )branch|worktree)${ENDS_PHRASE}`,
  `(?:create|make|use|switch(?: back)? to|go back to|delete|remove|rename|update|clean up) ${SOME}(?:branch(?:es)?|worktrees?|stash)${ENDS_PHRASE}|switch(?: back)? to (?:main|master)`,
  `git add|add(?: (?:it|them|everything|all|(?:the|these|those|your) (?:new )?(?:files|changes)))?(?= (?:and|&|then) (?:commit|push))|merge (?:it|this|that|(?:in )?(?:main|master)|${SOME}(?:pr|pull request|branch))`,
  `${HALT} ${SOME}(?:servers?|process(?:es)?|containers?|watchers?|daemons?|services?|emulator|simulator|database|app|docker|preview|browser)${ENDS_PHRASE}`,
  `(?:write(?: up)?|make|create) (?:me )?${SOME}(?:summary|recap|overview|list)(?= ?\\??$| of (?:what|the changes|your))`,
  `use ${SOME}(?:skill|sub-?agents?|mcp(?: server| tools?)?)${ENDS_PHRASE}|use \\S{1,30}(?: \\S{1,30})? to (?:check|verify|test|look|see|run|confirm|find|search|review|open)`,
  `install (?:the )?(?:deps|dependencies|packages|requirements)|${DO_NOT} worry`,
)

const HARMLESS = anyOf(
  CHORES,
  `(?:${DO_NOT}|without|won'?t|no reason to|why did you|non)[ -](?:ever )?${HALT}`,
  '(?:nothing|not|no|anything|something went|what went)(?: (?:is|was|looks|seems|really|much))? wrong',
  "nothing'?s wrong|(?:isn'?t|wasn'?t|aren'?t) wrong|(?:i was|i'?m|i am|get me) wrong",
  'wrong (?:window|chat|terminal|tab)',
  `${DO_NOT} (?:change|modify|adjust|redo|add|remove)(?: (?:anything|a thing|the plan)(?: else)?)?$`,
  'nothing (?:else |more )?to (?:change|modify|add|remove|fix|redo)',
  `(?:implement|make) ${PLANNED_WORK}|(?:continue|proceed|keep going) to implement`,
  'make (?:sure|sense|it so|it happen)|use your (?:own |best )?judge?ment|update (?:me|us)|move (?:on|forward|ahead)',
  `move to the next ${STEP}|update the (?:progress|task status)|drop me|(?:fix|change|update|edit) (?:looks|works)`,
  `(?:go with|stick (?:with|to)|keep to) (?:${PLANNED_WORK}|your (?:suggestion|recommendation))`,
  'keep (?:it up|the good)|ignore (?:me|my last)|set (?:up )?(?:is|looks)',
  'my (?:\\w{1,20} ){1,3}(?:was|were) wrong',
  // Praise names what was done, and asks for nothing.
  '(?:(?:good|nice|great|smart) (?:call|idea|catch|job|work|move)|thanks for|thank you for|glad you|i like (?:that|how) you)\\b(?:(?! (?:but|now|and|please|can|could)\\b).){0,200}',
  'not that (?:bad|important|hard|big|urgent|it matters|i)',
  'stop (?:asking|waiting|checking in)|stop (?:when|once|if|only)|(?:only|full) stop',
)

const INQUIRY = new RegExp(
  `${OPENING}${anyOf(
    "(?:did|didn'?t|does|doesn'?t|has|hasn'?t|haven'?t|is|are|was|were|am)\\b",
    '(?:have|do|had) (?:you|u|we|i|they)\\b|have .{0,200}\\?$|(?:will|would|should|can) (?:it|this|that|the|i)\\b.{0,300}\\?$',
    "(?:what|why|how|where|which|who)(?:'?s)?\\b|when (?:will|did|do|are|is|can|would)\\b|any\\b.{0,200}\\?$",
    '(?:(?:can|could|would) (?:you|u) (?:please )?)?(?:tell me|show me|explain|remind me|let me know|confirm (?:that|whether|if|you))\\b',
    "(?:i'?m |i was |i )?(?:wonder|wondering|curious) (?:why|what|how|whether you)\\b",
  )}`,
)
/** Has the form of a question and the force of a request. */
const SUGGESTION = new RegExp(
  `\\b${anyOf(
    "(?:how|what) about|what if|why not|why don'?t|possible to|you mind|better to|are you able to",
    '(?:chance|think) (?:you|we) (?:can|could)|a way to',
    '(?:can|could|should) (?:it|this|that|the(?: \\w{1,30}){1,3}) be',
    'what (?:i|we) (?:really )?(?:want|need|meant)',
    '(?:and|but|then) (?:then |also )?(?:can you|could you|please)',
  )}\\b|^which is wrong|^what you \\w{1,20} is |^(?:tell|show|explain|let)\\b.{0,200} (?:and|then) (?:${PLAIN_ACTION}|change|fix)\\b`,
)

export const ENGLISH: ClauseRules = {
  isInquiry: (clause) => INQUIRY.test(clause) && !SUGGESTION.test(clause),
  harmless: new RegExp(`\\b${HARMLESS}\\b`, 'g'),
  requirements: [
    trigger(`(?<![\\w-])${NOT_REQUESTED}(${PLAIN_ACTION})\\b${OBJECT}`),
    trigger(`\\b${NOT_REQUESTED}(change) [^?]{1,120}? (?:to|into)\\b`),
    trigger(
      `\\b${NOT_REQUESTED}(re-?do|re-?design|rethink|rework|re-?implement|re-?plan|revert|undo|roll back|start over|start again)\\b`,
    ),
    trigger(
      '\\b(instead|rather than|on second thoughts?|change of plans?|changed my mind|new requirement)\\b',
    ),
    trigger(
      "\\b(wrong|incorrect|(?:not|isn'?t) (?:quite )?(?:right(?! now)|correct|what (?:i|we))|never ?mind)\\b",
    ),
    trigger("(?:^|\\b(?:no|but|'s|is) )(not (?:that|this|like th(?:at|is)|th(?:ose|ese)))\\b"),
    trigger(
      `(?:${COMMANDING}|\\b(?:said|you to|better) )(${HALT}|hold off|hands off|scrap|scratch that|forget (?:it|that|about))\\b(?! (?:button|hook|word)s? (?:is|looks|works))`,
    ),
    trigger(`${COMMANDING}(?:${DO_NOT} )?(${OTHER_ACTION})\\b${OBJECT}`),
    trigger(`\\b(?:mind|about|try|consider|suggest|prefer) (${GERUND})${OBJECT}`),
    trigger(
      `\\b(${DO_NOT} (?:do|touch|start|begin|proceed|continue|execute|act|go|run|apply|commit|push|merge))\\b`,
    ),
    trigger(
      '\\b(?:should|must|needs? to|has to|(?:can|could|should) (?:\\S{1,30} ){1,4}?(?=be)) ?(?:also )?be ((?:add|remov|delet|chang|renam|replac|mov|updat|implement|modifi)ed)\\b',
    ),
    trigger(
      "\\b(?:i|we)(?:'d| would)? ((?:also |don'?t |do not )?(?:want|need|prefer)|rather|(?<=d )like) (?:an?|another|it|this|that|the|use|have|we|you(?! to)|not)\\b(?! (?:minute|moment|break|update|status|summary|second|sec))",
    ),
    trigger('\\b(?:we|it) (also needs?)\\b'),
    trigger(`${OPENING}(?:(?:it|this|that) )?(?:still )?(needs) (?:an?|another|some|more|better|tests?)\\b`),
    trigger(
      "(?:\\bwould|'d) be (nice|better|great|good|cleaner|helpful) (?:if|to)\\b(?! (?:know|see|hear|understand))",
    ),
    trigger(
      `${OPENING}(?:do the )?(same)(?: thing| treatment| change| fix| goes)? (?:for|in|with|on) (?!me\\b)`,
    ),
    trigger(`${COMMANDING}(take care of|deal with|address|resolve|sort out)\\b${OBJECT}`),
    trigger("\\b(don'?t (?:like|love)|do not like|won'?t work|no no|(?<=(?:it|this|that) )differently)\\b"),
    trigger(`${COMMANDING}(?:do|tackle|finish) (?!you |we |i )[^?]{1,60} (first)$`),
    trigger(
      `(?<!\\b(?:i|will \\w{1,20}) )\\b(should(?:n'?t)?|must|needs to|has to|need to)(?: also| not| never)? (?!${EXPECTATION}\\b)[a-z]`,
    ),
  ],
  halt: new RegExp(
    anyOf(
      `\\b(?:${HALT}|hold off)(?: (?:it|that|this|everything|all|now|right|here|there|please|working|work|editing|immediately|for|a|the|task|sec|second|moment|minute|what|you|are|you're|doing|stop))*\\??$`,
      `\\b${HALT} (?:editing|changing|touching|modifying|making (?:any |more )?(?:changes|edits)|working|committing|pushing|deploying|until|till)\\b`,
      `\\b${HALT} (?:the|that|this) (?:deploy(?:ment)?|push|release|merge|commit|migration|work|changes?)$`,
      `\\b${DO_NOT} make any (?:more |further )?(?:changes|edits)(?: yet| for now)?$`,
      '\\b(?:never ?mind|scratch that|forget (?:it|that))$|^hands off(?: for .*)?$',
      `\\b${DO_NOT} (?:start|begin|proceed|continue|execute|act|go|(?:do|touch) anything)\\b`,
    ),
  ),
  execution: new RegExp(
    anyOf(
      `${COMMANDING}${anyOf(
        `go ahead|go on|go for it|carry on|keep going|keep (?:at it|working|implementing)|continue|proceed|resume|move on`,
        `pick (?:it )?up (?:where|from)|get on with|(?:go with|stick (?:with|to)|follow) ${PLANNED_WORK}`,
        `execute|ship it|make it (?:so|happen)|get (?:started|going|to work)|(?:${CARRY_OUT})|make ${PLANNED_WORK}`,
        `(?:start|begin) (?:implementing|coding|working|work|executing|with|on|the (?:work|implementation))|${DO_NOT} stop`,
        '(?:act|start|begin|go|implement|approved?|confirm(?:ed)?|next)(?: (?:now|please|on it|away|mode))?\\??$',
      )}(?![\\w-])`,
      '^(?:i approve|plan approved)\\b',
    ),
  ),
}
