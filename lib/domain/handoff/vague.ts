import { foldTyping, simplify } from '@/lib/domain/messages/fold'

/** Words that could stand in any suggestion about any design, and so say nothing about this one. */
const EMPTY_ENGLISH = new Set(
  `please pls kindly improve improved improvement improvements optimize optimise optimized optimization fix fixed
  fixes fixing change changes update adjust modify revise refine enhance polish tweak rework redo redesign refactor
  rethink reconsider review check look handle address resolve solve correct clean cleanup make do try consider think
  add need needs needed should could must can would be is are it its this that these those the a an some any all and
  or of to for in on at into up as so with about again more much bit little lot very just maybe somehow overall
  further better good nicer right properly accordingly appropriately necessary possible robust clear clearer work
  works design plan code thing things stuff something everything issue issues problem problems bug bugs error errors
  quality performance logic approach solution implementation details detail see above below you we i thanks wrong
  bad broken not tbd todo n na none`.split(/\s+/),
)
const EMPTY_CHINESE = new RegExp(
  `进一步 麻烦 建议 需要 应该 可以 希望 尽快 继续 重新 优化 改进 改善 完善 修改 修复 修正 调整 处理 解决 检查 提升 提高 加强 考虑
  重构 更新 设计 方案 计划 代码 逻辑 问题 质量 性能 实现 内容 细节 整体 相关 相应 适当 酌情 这个 那个 这里 这些 上述 如上 同上 一下
  一些 一点 有点 合理 不好 不对 不行 错误 谢谢 待补充 待定 暂无 进行 请 再 改 看 做 更 好 把 得 的 地 了 吧 下 些 点 和 并 它 有 无 让`
    .split(/\s+/)
    .join('|'),
  'g',
)

/** A suggestion is vague when nothing is left of it without the words that fit every suggestion. */
export function isVague(suggestion: string): boolean {
  const rest = simplify(foldTyping(suggestion))
    .replace(/^\s*\d{1,3}[.)、]/, '')
    .replace(EMPTY_CHINESE, ' ')
  const words = rest.match(/[\p{L}\p{N}_]+/gu) ?? []
  return words.filter((word) => !EMPTY_ENGLISH.has(word)).join('').length < 2
}
