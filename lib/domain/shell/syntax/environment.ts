import type { Function as FunctionNode } from 'unbash'
import { ANYTHING, isPlainText, NAME, NAME_BELOW, NUMBER, ROOT } from '../argument'
import { inheritedValue } from '../variables'

/** One value that can stand for any of these: the value itself if all are equal, and otherwise a marker (argument.ts). */
export function covering(values: readonly string[]): string {
  const [first = ''] = values
  if (values.every((value) => value === first)) return first
  if (values.every((value) => /^[\d\uFDD2]*$/.test(value))) return NUMBER
  return values.every(isPlainText) ? NAME : ANYTHING
}

/** `covering` for two possible working folders. When both lie in the work tree, so does the result. */
function coveringFolders(one: string, other: string): string {
  const isInside = (folder: string): boolean =>
    folder.startsWith(ROOT) && !/\.\.|\uFDD4|\uFDD3(?!\uFDD7)/.test(folder)
  return one !== other && isInside(one) && isInside(other) ? `${ROOT}/${NAME_BELOW}` : covering([one, other])
}

/** The shell's variables and functions at one point of a command. `PWD` is the working folder. */
export class Environment {
  private readonly variables = new Map<string, string>()
  private readonly functions = new Map<string, FunctionNode>()
  private readonly parent: Environment | undefined
  private readonly outerShell: Environment | undefined

  constructor(parent?: Environment, outerShell?: Environment) {
    this.parent = parent
    this.outerShell = outerShell
  }

  /** Undefined when the command has not set it. */
  assigned(name: string): string | undefined {
    const value = this.variables.get(name) ?? this.parent?.assigned(name)
    const outer = value === undefined ? this.outerShell?.assigned(name) : undefined
    // An outer shell's variable is empty here unless it was exported.
    return outer === undefined ? value : covering([outer, ''])
  }

  get(name: string): string {
    return this.assigned(name) ?? inheritedValue(name)
  }

  set(name: string, value: string): void {
    this.variables.set(name, value)
  }

  define(node: FunctionNode): void {
    this.functions.set(node.name.value, node)
  }

  definition(name: string): FunctionNode | undefined {
    return this.functions.get(name) ?? this.parent?.definition(name)
  }

  /** A nested set of variables. A subshell's is dropped afterwards, and a conditional branch's is passed to `merge`. */
  child(): Environment {
    return new Environment(this)
  }

  /** For another shell, which starts in the same folder and knows no function. */
  forNewShell(): Environment {
    const environment = new Environment(undefined, this)
    environment.set('PWD', this.get('PWD'))
    return environment
  }

  /** Widens each variable to cover its value in a branch that may or may not have run. Returns whether any variable changed. */
  merge(branch: Environment): boolean {
    let changed = false
    for (const [name, value] of branch.variables) {
      const before = this.assigned(name)
      const after = name === 'PWD' ? coveringFolders(before ?? '', value) : covering([before ?? '', value])
      changed ||= after !== before
      this.variables.set(name, after)
    }
    return changed
  }

  /** Copies back the variables that a function call set, apart from its positional parameters such as `$1`. */
  adopt(call: Environment): void {
    for (const [name, value] of call.variables) {
      if (name === 'PWD') this.set(name, value)
      else if (!/^[\d@*#]/.test(name)) this.set(name, covering([this.assigned(name) ?? value, value]))
    }
  }
}
