// The setup file of the system tests. Vitest ends a worker without running its exit handlers.
import { afterAll } from 'vitest'
import { cleanUp } from './server'

afterAll(cleanUp)
