import type {
  ArithmeticExpansionPart,
  ArithmeticExpression,
  CommandExpansionPart,
  ParameterExpansionPart,
  ProcessSubstitutionPart,
  SimpleExpansionPart,
  Word,
} from 'unbash'
import { ANYTHING, isKnownText, NAME, NUMBER } from '../argument'
import { itemOf } from '../program'
import { PRIVATE_VARIABLES } from '../self-approval'
import { isHarmlessAssignment } from '../variables'
import { covering } from './environment'
import { deeper, type WalkState } from './findings'

type Expansion =
  | SimpleExpansionPart
  | ParameterExpansionPart
  | CommandExpansionPart
  | ArithmeticExpansionPart
  | ProcessSubstitutionPart
type ExpandText = (word: Word, state: WalkState) => string

export function expansionValue(part: Expansion, state: WalkState, expandText: ExpandText): string {
  switch (part.type) {
    case 'SimpleExpansion':
      return variable(part.text.slice(1), state)
    case 'ParameterExpansion':
      return parameterValue(part, deeper(state), expandText)
    case 'ArithmeticExpansion':
      walkArithmetic(part.expression, deeper(state), expandText)
      return NUMBER
    default: {
      // `${ command; }` runs in the shell itself, and keeps what it sets.
      const environment = part.text.startsWith('${') ? state.environment : state.environment.child()
      const input = part.text.startsWith('>') ? { holds: 'anything' as const } : state.input
      const output = state.runScript(part.script, deeper(state, { environment, input }))
      if (part.type === 'ProcessSubstitution') return `/dev/fd/${NUMBER}`
      return output.text?.trimEnd() ?? itemOf(output)
    }
  }
}

export function assign(name: string, value: string, state: WalkState, exported = false): void {
  if (PRIVATE_VARIABLES.test(name)) state.findings.approvesItself(name)
  const isName = /^[A-Za-z_]\w*$/.test(name)
  if (!isName || !isHarmlessAssignment(name, value, exported)) state.findings.unknown(`${name}=${value}`)
  state.environment.set(name, value)
}

/** Bash evaluates a variable's text as arithmetic, and a subscript in that text can run a command. */
export function checkArithmeticText(text: string, state: WalkState, hops = 0): void {
  state.findings.spend(text.length)
  if (/[$`[=\uFDD4]/.test(text) || hops > 3) {
    state.findings.unknown(`arithmetic on ${text}`)
    return
  }
  for (const [name] of text.matchAll(/(?<![\w/.])[A-Za-z_]\w*/g)) {
    // `$_` is the last word of the previous command.
    const value = name === '_' ? ANYTHING : (state.environment.assigned(name) ?? '')
    checkArithmeticText(value, state, hops + 1)
  }
}

export function walkArithmetic(
  expression: ArithmeticExpression | undefined,
  state: WalkState,
  expandText: ExpandText,
): void {
  // A long sum is a deep tree, so this keeps its own stack.
  const pending = expression ? [expression] : []
  for (let node = pending.pop(); node; node = pending.pop()) {
    state.findings.spend(1)
    if (node.type === 'ArithmeticBinary') {
      const assigns = /^([-+*/%&|^]|<<|>>)?=$/.test(node.operator)
      if (assigns && node.left.type === 'ArithmeticWord') {
        checkArithmeticText(node.left.value, state)
        assign(node.left.value, NUMBER, state)
      }
      pending.push(node.right, node.left)
    } else if (node.type === 'ArithmeticUnary') {
      if (/^(\+\+|--)$/.test(node.operator) && node.operand.type === 'ArithmeticWord') {
        checkArithmeticText(node.operand.value, state)
        assign(node.operand.value, NUMBER, state)
      }
      pending.push(node.operand)
    } else if (node.type === 'ArithmeticTernary') pending.push(node.alternate, node.consequent, node.test)
    else if (node.type === 'ArithmeticGroup') pending.push(node.expression)
    else if (node.type === 'ArithmeticCommandExpansion') {
      const output = state.runScript(node.script, deeper(state, { environment: state.environment.child() }))
      checkArithmeticText(itemOf(output), state)
    } else {
      const text = expandText({ ...node, type: 'Word', text: node.value, parts: node.parts }, state)
      checkArithmeticText(/^\$(\w+|[?#$])$/.test(text) ? variable(text.slice(1), state) : text, state)
    }
  }
}

function variable(name: string, state: WalkState): string {
  if (PRIVATE_VARIABLES.test(name)) state.findings.approvesItself(`$${name}`)
  return name === '_' ? ANYTHING : state.environment.get(name)
}

function parameterValue(part: ParameterExpansionPart, state: WalkState, expandText: ExpandText): string {
  const value = variable(part.parameter, state)
  const { operation, index } = part
  if (index && !/^[@*]$/.test(index.text)) checkArithmeticText(expandText(index, state), state)
  const indirect = part.prefix === '!' && !/^[@*]$/.test(index?.text ?? '')
  if (indirect || operation?.type === 'Unknown' || operation?.type === 'Transform' || part.parameter === '') {
    if (indirect) variable(value, state)
    state.findings.unknown(part.text)
    return ANYTHING
  }
  const result = operation ? operate(part, value, state, expandText) : value
  if (part.prefix === '#') return NUMBER
  return index && isKnownText(result) ? covering([result, '']) : result
}

function operate(
  part: ParameterExpansionPart,
  value: string,
  state: WalkState,
  expandText: ExpandText,
): string {
  const { operation } = part
  // Cutting a value, as `${name#a}` does to `a-rf`, can bring a dash to the front and so make a flag.
  const reshaped = /[-$`\uFDD4]/.test(value) ? ANYTHING : NAME
  switch (operation?.type) {
    case 'Default': {
      const operand = expandText(operation.operand, state)
      // Scripts write `${TMPDIR:-/tmp}` for the temporary folder, whichever that is.
      if (part.parameter === 'TMPDIR' && operand === '/tmp' && value === NAME) return operand
      const isSet = value !== '' && isKnownText(value)
      const result = isSet && !operation.operator.endsWith('+') ? value : covering([value, operand, ''])
      if (operation.operator.endsWith('=')) assign(part.parameter, result, state)
      return result
    }
    case 'Remove':
      expandText(operation.operand, state)
      return operation.operator.startsWith('%') ? covering([value, NAME]) : reshaped
    case 'Replace':
      expandText(operation.pattern, state)
      return /^-|\s-|[$`\uFDD4]/.test(expandText(operation.replacement, state)) ? ANYTHING : reshaped
    case 'Slice':
      checkArithmeticText(expandText(operation.offset, state), state)
      if (operation.length) checkArithmeticText(expandText(operation.length, state), state)
      return reshaped
    case 'CaseModification':
      if (operation.operand) expandText(operation.operand, state)
      return reshaped
    default:
      return ANYTHING
  }
}
