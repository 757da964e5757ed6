import type { Placement } from '../connection/store'
import type { Finding } from '../doctor/finding'
import type { Invocation, Side } from '../run/headless'
import type { Part } from './files/edits'
import type { Site } from './site'

export type { Placement }

/** How `connect`, `doctor` and `run` handle one client. Each client exports it as `setup` from its `setup.ts`. */
export interface ClientSetup {
  placements: readonly Placement[]
  /** The placement that leaves `git status` clean. */
  personalPlacement(site: Site): Placement
  parts(site: Site, placement: Placement): Part[]
  /** The files, by name, that its committed settings need beside the shared launcher in each person's home. */
  sharedLauncherFiles?(): Record<string, string>
  isInstalled(site: Site, placement: Placement): boolean
  /** Checks the settings, and runs the installed hook. */
  examine(site: Site, placement: Placement): Promise<Finding[]>
  /** What the user should know after connecting. */
  note?: string
  /** How `actgate run` starts the client. Init is granted no change, so it is harmless even if its hooks fail to load. */
  headless: Record<Side, Invocation>
}

/** The words that confine a hook or an MCP server in the user's settings to connected repositories. */
export function guardWords(placement: Placement, ...values: string[]): string[] {
  return placement === 'user' ? ['--if-connected', ...values] : []
}
