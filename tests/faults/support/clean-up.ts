// The setup file of the fault tests, which make scratch repositories as well as servers.
import { afterAll } from 'vitest'
import { removeScratchFolders } from '../../support/scratch'
import '../../support/clean-up'

afterAll(removeScratchFolders)
