// Published as `actgate/mindsets`, so this folder imports nothing from outside itself.
import { MODES_ZH } from './chinese'
import { MODES } from './english'
import { MODE_NAMES, type ModeName } from './spec'

export { CORE_BEHAVIOR_ZH, MODES_ZH, SWITCH_MODE_DESCRIPTION_ZH } from './chinese'
export { CORE_BEHAVIOR, MODES, SWITCH_MODE_DESCRIPTION } from './english'
export { DEFAULT_MODE, MODE_NAMES, type ModeName, type ModeSpec, SWITCH_MODE } from './spec'

/** Keeps no state, so the same call always returns the same text. */
export function switchMode(
  mode: ModeName,
  language: 'en' | 'zh' = 'en',
): { mode: ModeName; mindset: string } {
  if (!MODE_NAMES.includes(mode)) {
    throw new RangeError(`Unknown mindset "${mode}". Use one of: ${MODE_NAMES.join(', ')}.`)
  }
  const modes = language === 'zh' ? MODES_ZH : MODES
  return { mode, mindset: modes[mode].mindset }
}
