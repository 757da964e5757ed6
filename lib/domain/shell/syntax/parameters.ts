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
import { deeper, type Place } from './findings'

type Expansion =
  | SimpleExpansionPart
  | ParameterExpansionPart
  | CommandExpansionPart
  | ArithmeticExpansionPart
  | ProcessSubstitutionPart
type ExpandText = (word: Word, place: Place) => string

export function expansionValue(part: Expansion, place: Place, expandText: ExpandText): string {
  switch (part.type) {
    case 'SimpleExpansion':
      return variable(part.text.slice(1), place)
    case 'ParameterExpansion':
      return parameterValue(part, deeper(place), expandText)
    case 'ArithmeticExpansion':
      walkArithmetic(part.expression, deeper(place), expandText)
      return NUMBER
    default: {
      // `${ command; }` runs in the shell itself, and keeps what it sets.
      const environment = part.text.startsWith('${') ? place.environment : place.environment.child()
      const input = part.text.startsWith('>') ? { holds: 'anything' as const } : place.input
      const output = place.runScript(part.script, deeper(place, { environment, input }))
      if (part.type === 'ProcessSubstitution') return `/dev/fd/${NUMBER}`
      return output.text?.trimEnd() ?? itemOf(output)
    }
  }
}

export function assign(name: string, value: string, place: Place, exported = false): void {
  if (PRIVATE_VARIABLES.test(name)) place.findings.approvesItself(name)
  const isName = /^[A-Za-z_]\w*$/.test(name)
  if (!isName || !isHarmlessAssignment(name, value, exported)) place.findings.unknown(`${name}=${value}`)
  place.environment.set(name, value)
}

/** Bash evaluates a variable's text as arithmetic, and a subscript in that text can run a command. */
export function checkArithmeticText(text: string, place: Place, hops = 0): void {
  place.findings.spend(text.length)
  if (/[$`[=\uFDD4]/.test(text) || hops > 3) {
    place.findings.unknown(`arithmetic on ${text}`)
    return
  }
  for (const [name] of text.matchAll(/(?<![\w/.])[A-Za-z_]\w*/g)) {
    // `$_` is the last word of the previous command.
    const value = name === '_' ? ANYTHING : (place.environment.assigned(name) ?? '')
    checkArithmeticText(value, place, hops + 1)
  }
}

export function walkArithmetic(
  expression: ArithmeticExpression | undefined,
  place: Place,
  expandText: ExpandText,
): void {
  // A long sum is a deep tree, so this keeps its own stack.
  const pending = expression ? [expression] : []
  for (let node = pending.pop(); node; node = pending.pop()) {
    place.findings.spend(1)
    if (node.type === 'ArithmeticBinary') {
      const assigns = /^([-+*/%&|^]|<<|>>)?=$/.test(node.operator)
      if (assigns && node.left.type === 'ArithmeticWord') {
        checkArithmeticText(node.left.value, place)
        assign(node.left.value, NUMBER, place)
      }
      pending.push(node.right, node.left)
    } else if (node.type === 'ArithmeticUnary') {
      if (/^(\+\+|--)$/.test(node.operator) && node.operand.type === 'ArithmeticWord') {
        checkArithmeticText(node.operand.value, place)
        assign(node.operand.value, NUMBER, place)
      }
      pending.push(node.operand)
    } else if (node.type === 'ArithmeticTernary') pending.push(node.alternate, node.consequent, node.test)
    else if (node.type === 'ArithmeticGroup') pending.push(node.expression)
    else if (node.type === 'ArithmeticCommandExpansion') {
      const output = place.runScript(node.script, deeper(place, { environment: place.environment.child() }))
      checkArithmeticText(itemOf(output), place)
    } else {
      const text = expandText({ ...node, type: 'Word', text: node.value, parts: node.parts }, place)
      checkArithmeticText(/^\$(\w+|[?#$])$/.test(text) ? variable(text.slice(1), place) : text, place)
    }
  }
}

function variable(name: string, place: Place): string {
  if (PRIVATE_VARIABLES.test(name)) place.findings.approvesItself(`$${name}`)
  return name === '_' ? ANYTHING : place.environment.get(name)
}

function parameterValue(part: ParameterExpansionPart, place: Place, expandText: ExpandText): string {
  const value = variable(part.parameter, place)
  const { operation, index } = part
  if (index && !/^[@*]$/.test(index.text)) checkArithmeticText(expandText(index, place), place)
  const indirect = part.prefix === '!' && !/^[@*]$/.test(index?.text ?? '')
  if (indirect || operation?.type === 'Unknown' || operation?.type === 'Transform' || part.parameter === '') {
    if (indirect) variable(value, place)
    place.findings.unknown(part.text)
    return ANYTHING
  }
  const result = operation ? operate(part, value, place, expandText) : value
  if (part.prefix === '#') return NUMBER
  return index && isKnownText(result) ? covering([result, '']) : result
}

function operate(part: ParameterExpansionPart, value: string, place: Place, expandText: ExpandText): string {
  const { operation } = part
  // Cutting a value can expose a dash that was inside it.
  const reshaped = /[-$`\uFDD4]/.test(value) ? ANYTHING : NAME
  switch (operation?.type) {
    case 'Default': {
      const operand = expandText(operation.operand, place)
      // Scripts write `${TMPDIR:-/tmp}` for the temporary folder, whichever that is.
      if (part.parameter === 'TMPDIR' && operand === '/tmp' && value === NAME) return operand
      const isSet = value !== '' && isKnownText(value)
      const result = isSet && !operation.operator.endsWith('+') ? value : covering([value, operand, ''])
      if (operation.operator.endsWith('=')) assign(part.parameter, result, place)
      return result
    }
    case 'Remove':
      expandText(operation.operand, place)
      return operation.operator.startsWith('%') ? covering([value, NAME]) : reshaped
    case 'Replace':
      expandText(operation.pattern, place)
      return /^-|\s-|[$`\uFDD4]/.test(expandText(operation.replacement, place)) ? ANYTHING : reshaped
    case 'Slice':
      checkArithmeticText(expandText(operation.offset, place), place)
      if (operation.length) checkArithmeticText(expandText(operation.length, place), place)
      return reshaped
    case 'CaseModification':
      if (operation.operand) expandText(operation.operand, place)
      return reshaped
    default:
      return ANYTHING
  }
}
