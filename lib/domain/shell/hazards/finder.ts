import { CURRENT_BRANCH, LISTED_NAMES, literal, NAME, toPattern } from '../argument'
import type { Stream } from '../program'
import type { Argument } from '../types'
import { canDelete, deleteHazards } from './deletes'
import { programName } from './flags'
import { gitHazards } from './git'
import { type GitState, newGitState } from './git-state'
import { type Listing, listingOf } from './listings'
import { hasRemoteCommands, remoteHazards } from './remote'
import { isRunner } from './runners'
import type { Hazard } from './types'

const PRINTS_CURRENT_BRANCH =
  /^git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref( -q| --quiet)? --short( -q| --quiet)? HEAD)$/

export function mayHaveHazards(program: string): boolean {
  return program === 'git' || canDelete(program) || hasRemoteCommands(program) || isRunner(program)
}

/** What a command would destroy in the earlier folder, if the `cd` before it found no folder. */
export function hazardsAfterFailedMove(
  words: readonly Argument[],
  move: { from: string; to: string },
): Hazard[] {
  const ifMissing = toPattern(literal(move.to), move.from)?.path
  if (ifMissing === undefined) return []
  return new HazardFinder()
    .find(words, move.from, [], false)
    .flatMap((hazard) => (hazard.kind === 'certain' ? [] : { ...hazard, ifMissing }))
}

const MAKES_REPOSITORY = /^(git .*\b(clone|init|worktree add|submodule)|(gh|glab) repo (clone|create))( |$)/

/** Finds the hazards of one call's commands. It is given them in order, because earlier ones change what later ones do. */
export class HazardFinder {
  private readonly listings = new Map<string, Listing>()
  private readonly markers = new Map<string, string>()
  private readonly gitStates = new Map<string | null, GitState>()
  private hasMadeRepository = false

  find(
    [first, ...args]: readonly Argument[],
    directory: string,
    assignments: readonly string[],
    isFallback: boolean,
  ): Hazard[] {
    const program = programName(first)
    const start = [program, ...args.slice(0, 6).map(({ text }) => text.slice(0, 40))].join(' ')
    this.hasMadeRepository ||= MAKES_REPOSITORY.test(start)
    if (program === 'git')
      return gitHazards(args, {
        directory,
        assignments,
        isFallback,
        hasMadeRepository: this.hasMadeRepository,
        listedPaths: (marker) => this.listings.get(marker)?.paths,
        states: (folder) => this.gitState(folder),
      })
    return [
      ...deleteHazards(program, args, { directory, listings: this.listings }),
      ...remoteHazards(program, args),
    ]
  }

  /** The marker for each name that a command prints, when it is known where those names come from. */
  markerForOutput(words: readonly Argument[], output: Stream | undefined): string | undefined {
    const program = programName(words[0])
    if (program === 'git' && PRINTS_CURRENT_BRANCH.test(words.map(({ text }) => text).join(' ')))
      return CURRENT_BRANCH
    const listing = listingOf(program, words.slice(1), output)
    return listing && this.markerFor(listing)
  }

  /** A call with more listings than there are markers gets the plain `NAME`, which could be anywhere. */
  markerFor(listing: Listing): string {
    const key = JSON.stringify(listing)
    const marker = this.markers.get(key) ?? LISTED_NAMES[this.markers.size]
    if (marker === undefined) return NAME
    this.markers.set(key, marker)
    this.listings.set(marker, listing)
    return marker
  }

  /** Folders inside the work tree share one state, since they share one branch. */
  private gitState(folder: string | null): GitState {
    const key = folder === null || /^[/~]|^\.\./.test(folder) ? folder : '.'
    const state = this.gitStates.get(key) ?? newGitState()
    this.gitStates.set(key, state)
    return state
  }
}
