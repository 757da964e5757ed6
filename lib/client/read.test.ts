import { expect, test } from 'vitest'
import { operationUrl } from './read'

test('text stays text in the path and in the query', () => {
  const url = operationUrl('/runs/{id}/tasks/{task}', {
    id: 'a/b',
    task: '写 $& ?',
    search: 'x&y=1',
    after: 0,
    cursor: undefined,
  })
  expect(url).toBe('/api/v1/runs/a%2Fb/tasks/%E5%86%99%20%24%26%20%3F?search=x%26y%3D1&after=0')
})
