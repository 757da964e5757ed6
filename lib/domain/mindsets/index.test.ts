import { describe, expect, it } from 'vitest'
import * as mindsets from './index'

const { MODE_NAMES, MODES, MODES_ZH, SWITCH_MODE_DESCRIPTION, SWITCH_MODE_DESCRIPTION_ZH, switchMode } =
  mindsets

describe('actgate/mindsets', () => {
  it('exports the published names and no others', () => {
    expect(Object.keys(mindsets).sort()).toEqual([
      'CORE_BEHAVIOR',
      'CORE_BEHAVIOR_ZH',
      'DEFAULT_MODE',
      'MODES',
      'MODES_ZH',
      'MODE_NAMES',
      'SWITCH_MODE',
      'SWITCH_MODE_DESCRIPTION',
      'SWITCH_MODE_DESCRIPTION_ZH',
      'switchMode',
    ])
  })

  it.each(MODE_NAMES)('returns %s in either language, and says when to switch to it', (mode) => {
    expect(switchMode(mode, 'en')).toEqual({
      mode,
      mindset: expect.stringMatching(new RegExp(`^# ${mode}\n`, 'i')),
    })
    expect(switchMode(mode, 'zh')).toEqual({ mode, mindset: expect.stringContaining(`（${mode}）\n`) })
    expect(SWITCH_MODE_DESCRIPTION).toContain(`${mode}: ${MODES[mode].triggerScenario}`)
    expect(SWITCH_MODE_DESCRIPTION_ZH).toContain(`${mode}: ${MODES_ZH[mode].triggerScenario}`)
  })

  it('lists the mindsets when given an unknown one', () => {
    expect(() => switchMode('constructor' as never, 'en')).toThrow(
      'base, planner, analyst, explorer, executor',
    )
  })
})
