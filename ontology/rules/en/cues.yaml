version: 1
language: en
cues:
  copula: be, become, remain, serve, work, act
  negation: not, n't, never, no, neither, nor, deny, fail, refuse
  hedge: may, might, could, would, should, allege, allegedly, reportedly, claim, believe, suspect, rumour, rumor
  condition: if, unless, whether
  plan: will, plan, agree, intend, want, hope, expect, seek
  former: former, formerly, ex, previously, once, then, late, retired
