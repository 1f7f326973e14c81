# The words by which the engine decides whether an English sentence asserts what a rule matched.
version: 1
language: en
cues:
  copula: be, remain, serve, work, act, stay, continue, employ, resign, retire, step, stand, quit, oust, fire, sack,
    dismiss, remove, depart, spend
  becoming: become, appoint, name, elect, reelect, hire, join, rejoin, promote, take, install, swear, confirm, recruit,
    select, choose, tap, pick, return, start, begin, sign, reappoint, nominate, enlist, marry, wed,
    remarry, move, relocate, emigrate, immigrate, settle, acquire, buy, purchase
  negation: not, n't, n’t, never, no, none, neither, nor, without, nothing, deny, fail, refuse, decline, reject, dispute,
    false, falsely, untrue, wrongly, mistakenly, incorrectly, erroneously, prevent, bar, block, stop, avoid, abandon,
    scrap, cancel, refute, pretend, pose, masquerade, failed, aborted, abortive, blocked, abandoned, unsuccessful, unsuccessfully,
    fake, bogus, almost, nearly, unable, instead of, than, hardly, nobody, acquit, clear, exonerate, innocent
  hedge: may, might, could, would, 'd, ’d, should, can, must, ought, allege, alleged, allegedly, reportedly, supposedly,
    supposed, purportedly, purported, apparently, apparent, possibly, possible, probably, probable, perhaps, maybe,
    likely, unlikely, potentially, potential, presumably, presumed, seemingly, claim, allegation, believe, think,
    suspect, suspected, suspicion, accuse, accused, accusation, charge, indict, arrest, rumour, rumor, rumoured, rumored,
    speculate, speculation, suggest, fear, doubt, wonder, ask, seem, appear, consider, imagine, assume, suppose, insist,
    contend, argue, tip, self-proclaimed, would-be, prospective, reputed, reputedly, unclear, or, either, unconfirmed, describe, regard, view, apply, audition, trial, wanted
  condition: if, unless, whether, suppose, supposing, assuming
  plan: will, going, tomorrow, 'll, ’ll, shall, wo, plan, planned, agree, intend, want, hope, expect, seek, aim, propose, proposed, offer,
    promise, pledge, vow, prepare, try, attempt, attempted, bid, incoming, future, next, pending, upcoming, designate,
    elect, soon, aspiring, nominate, threaten, plot, conspire
  former: former, formerly, ex, previous, previously, once, then, late, retired, onetime, one-time, at the time, erstwhile, past, sacked,
    fired, ousted, deposed, disgraced, emeritus, originally, initially, no longer, use, until, till, from, between,
    during, after, before, resign, retire, step, stand, quit, oust, fire, sack, dismiss, remove, depart, divorced,
    divorce, separate, leave
  doubted_source: prosecutor, prosecution, source, rumour, rumor, allegation, accuser, critic, lawsuit, suit, complaint,
    indictment, plaintiff, tabloid, insider, legend, speculation, reports
  accusation: accuse, accused, accusation, allege, alleged, allegedly, allegation, charge, indict, indictment, suspect,
    suspected, suspicion, arrest, arraign, trial, defendant, prosecutor, prosecution, jury, juror, bail, remand, custody,
    wanted, acquit, deny, police, detective, investigator, affidavit, court
  conviction: convict, convicted, guilty, sentence, confess, admit, execute, hang, parole
  death: die, perish, succumb
  purpose: treat, cure, prevent, relieve, diagnose, detect, combat, reduce, lower, protect
  idiom: not only, not just, no doubt
  current: current, currently, now, present, new
  duration: since, still, year, decade, month, long, always, life, now, currently
  time: after, before, since, upon, when, once, while, until, following
  report: say, tell, announce, confirm, report, add, note, explain, state, write, reveal, disclose, show, find, know,
    learn, discover, admit, acknowledge, confess, recall, remember, prove, rule, conclude, determine, estimate, mean
  fulfilment: manage, go, continue, begin, start, help, happen, come, return, cause, pay, send, let, see, spend,
    end, keep, enjoy, love, use, proud, pleased, happy, delighted, honored, fortunate, first, admit, confess, convict,
    guilty, sentence, jail, imprison, credit, act, succeed, apologize, apologise, fact, news, announcement, for, by, despite, besides
