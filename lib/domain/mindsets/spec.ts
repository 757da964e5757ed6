export const MODE_NAMES = ['base', 'planner', 'analyst', 'explorer', 'executor'] as const
export type ModeName = (typeof MODE_NAMES)[number]

export interface ModeSpec {
  readonly name: ModeName
  /** The whole working method, as Markdown. */
  readonly mindset: string
  /** One line on when to switch to it. */
  readonly triggerScenario: string
}

export const DEFAULT_MODE: ModeName = 'base'

/** The name of the tool. */
export const SWITCH_MODE = 'switch_mode'

/** Lists each mindset with the moment that calls for it. */
export function triggerList(modes: Readonly<Record<ModeName, ModeSpec>>): string {
  return MODE_NAMES.map((name) => `- ${name}: ${modes[name].triggerScenario}`).join('\n')
}
