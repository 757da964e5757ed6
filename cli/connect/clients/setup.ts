import type { Placement } from '../../connection/store'
import type { Finding } from '../../doctor/finding'
import type { Part } from '../files/edits'
import type { Site } from '../site'

export type { Placement }

export interface ClientSetup {
  /** Its command. */
  program: string
  placements: readonly Placement[]
  /** The placement that leaves `git status` clean. */
  personalPlacement(site: Site): Placement
  parts(site: Site, placement: Placement): Part[]
  isInstalled(site: Site, placement: Placement): boolean
  /** Checks the settings, and runs the installed hook. */
  examine(site: Site, placement: Placement): Promise<Finding[]>
  /** What the user should know after connecting. */
  note?: string
}

/** The words that confine a hook or an MCP server in the user's settings to connected repositories. */
export function guardWords(placement: Placement, ...values: string[]): string[] {
  return placement === 'user' ? ['--if-connected', ...values] : []
}
