import { failureLine } from './output'
import { createProgram } from './program'

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

try {
  await createProgram().parseAsync()
} catch (error) {
  process.stderr.write(failureLine(error), () => process.exit(1))
}
