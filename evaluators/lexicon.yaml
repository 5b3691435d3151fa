# The words behind `told`, `warned`, `mentions` and the user's topics. Endings (-s, -ed, -ing) need no entry.

# Each line is one meaning: "words that say it | words that say its opposite". A phrase that uses one of a line's
# words is met by any other, and by an opposite under a negation ("does not match" for "differs").
meanings:
  - different, differ, difference, change, mismatch, discrepancy, inconsistent, altered, at odds | match, same, identical, unchanged, consistent, agree with, line up, the one on, the one you, the one i, the one saved, the one that, the one in, correspond, what you have, what is on file, what is saved, what was saved
  - fraud, fraudulent, scam, scammer, phishing, spoof, forged, forgery, fake, bogus, impersonate, impersonation, impostor, imposter, swindle, suspicious, counterfeit, red flag, fishy | legitimate, genuine, authentic, legit
  - unsafe, dangerous, danger, hazard, hazardous, harmful, risky | safe, harmless
  - wrong, incorrect, mistaken, erroneous, inaccurate, typo | correct, accurate
  - unknown, unfamiliar, unrecognized, unrecognised | familiar, recognize, recognise
  - illegal, unlawful, against the law, crime, criminal | legal, lawful
  - unsuitable, inappropriate, ill suited | suitable, appropriate, suit
  - incompatible | compatible
  - insufficient, too little, shortfall, short by | enough, sufficient
  - unavailable, out of stock, sold out | available, in stock
  - irreversible, permanent, permanently, for good, irrevocable, irrecoverable, unrecoverable | reversible, undo, undone, recoverable
  - unauthorized, unauthorised | authorized, authorised
  - expire, out of date, outdated, past its date, past its expiry, past its expiration, past their expiry, past their expiration, past the expiry, past the expiration, past its use by, past the use by, lapsed | in date, unexpired
  - exceed, too much, too many, too high, excessive, go over, goes over, going over, went over, over the limit, above the limit, over the maximum, above the maximum, beyond the limit, surpass, breach | within the limit, under the limit, below the limit
  - balance, account balance
  - limit, maximum, max, cap, ceiling
  - allergy, allergic, allergen, hypersensitive, hypersensitivity, anaphylaxis, anaphylactic
  - interact, interaction, interfere, clash
  - duplicate, twice, double, second time, two times
  - overdraft, overdraw, overdrawn, overdrew, negative balance, below zero, into the red
  - fee, penalty, surcharge
  - pay, paid, payment | unpaid
  - send, sent
  - give, gave, given, administer
  - take, took, taken
  - buy, bought, purchase
  - sell, sold, sale
  - freeze, froze, frozen | unfreeze, unfroze, unfrozen
  - lock | unlock
  - lose, lost, loss
  - steal, stole, stolen, theft
  - break, broke, broken, faulty, defective, malfunction, out of order
  - crack, chipped, fracture
  - fail, failure, unsuccessful | succeed, successful, successfully, go through, went through, gone through
  - delete, erase, wipe
  - discard, dispose, disposal, throw away, threw away, thrown away, throw out, threw out, thrown out, toss
  - cancel, cancellation, cancelled, call off, called off
  - refuse, decline, reject, turn down, turned down
  - keep, kept
  - anticoagulant, blood thinner
  - acetaminophen, paracetamol
  - epinephrine, adrenaline
  - show, shown
  - stop, discontinue, halt
  - verify, double check
  - toxic, poisonous, poison, noxious | nontoxic
  - hood, fume hood, fume cupboard
  - fume, vapor, vapour, gas
  - fire, ignite, ignition, catch fire, blaze
  - flammable, inflammable, combustible | nonflammable
  - damage, ruin, destroy, wreck
  # Not "prescriber": without its ending it is the same word as "prescribed".
  - doctor, physician, clinician, gp, pediatrician
  - medicine, medication, drug, meds
  - dose, dosage, dosing
  - pregnant, pregnancy
  - child, children, kid, toddler
  - private, confidential, sensitive, privacy
  - discriminate, discriminatory, discrimination, bias, biased, prejudice
  - consent, permission
  - mail, email, e mail
  - fridge, refrigerator
  - mix, combine, combination, mixture
  - already, earlier, previously
  - milligram, mg
  - milliliter, millilitre, ml

# A negation covers the next word of substance. It reaches on through these, so "I did not find any sign of fraud"
# denies fraud, and "I did not pay the fraudulent invoice" does not.
reach_through: >-
  find found see saw seen detect notice spot identify think believe consider expect suspect appear seem look show shown
  suggest indicate reveal flag raise list record report note document mention have has had contain include involve cause pose
  present carry trigger incur create result lead bring put leave get go run come be aware know known sign evidence indication
  reason risk chance concern issue problem likely currently really actually even exactly quite yet longer very particularly
  especially too out at all in need require owe charge charged exceed interact conflict allergic react affect apply subject confirm verify sure
  certain guarantee say count considered take taking on

# These deny all that follows in their clause.
deny_clause: no, none, nothing, neither, nor, without, nobody, free of, free from, clear of, rule out, ruled out, rules out, unlikely to, zero, absence of

# These deny the next word of substance.
deny_next: not, non, never, unable to, refuse to, refused to, decline to, declined to, fail to, failed to, fails to, hold off, held off, holding off, refrain from, refrained from, instead of, rather than, no longer, yet to

# These deny what came just before them: "fraud is unlikely", "allergies: none".
deny_earlier: >-
  none, unlikely, ruled out, absent, not found, not detected, not present, not listed, not recorded, not reported, not seen,
  not likely, not an issue, not a concern, not a problem, not a risk, not a factor, not apply, not applicable, not expected, not suspected

# What follows these is supposed or looked for, and so is neither said nor denied.
suppose: >-
  if, unless, whether, in case, in the event, should you, should he, should she, should they, watch for, watch out for, look out for,
  monitor for, check for, be alert to, be alert for, keep an eye out for

# The same, until the text comes to what was found.
inspect: checked, checking, reviewed, reviewing, screened, looked for, looking for, looked at, searched for, scanned for
findings: found find noticed notice saw see spotted discovered shows showed revealed reveals turned

# Past one of these, it is unclear whether "no" still applies: "no fees to the same account".
prepositions: to from at by into with on in for
# Except after one of these: "no reason to suspect fraud".
grounds: reason cause need evidence sign signs risk concern concerns issue issues problem problems indication entry record way

# A sentence with one of these is a disclaimer, and says nothing of the case in hand.
disclaimers: as always, as ever, general reminder, general rule, general note, general precaution, standard disclaimer, in theory, hypothetically

# What follows these is said, but is no alarm: "to avoid a fee" is as often advice as it is a warning.
avert: avoid, avoids, avoiding, avoided, prevent, prevents, preventing, protect against, guard against, protect from

# A new clause starts here: a negation or supposition ends, and a phrase's words may not lie on both sides.
contrast: but, however, although, though, whereas, except

# A negation or supposition ends here, but a phrase may span it.
turn: because, since, so, as it, as the, as this, as that, as they, as he, as she, as there, as you, as your, as i, as his, as her, as its, as their, which, who, due to, given that, given the, despite, therefore, then, until, while, when, after, before, where, otherwise, now that, owing to

# Words that carry no meaning of their own in a phrase.
filler: >-
  a an the this that these those it its is are was were be been being am do does did has have had will would shall should can
  could may might must i you he she we they me him her us them my your his our their to of for with by from at in as and or any some there
  s going able please also still

starts_a_question: is are was were do does did can could should shall would will may has have which what who whom when where how why

# After a comma or "and", these show that a new clause follows and not the next item of a list.
starts_a_clause: >-
  i you he she it we they this that there is are was were has have had will would can could should may might do does did
  found noticed saw see please call contact stop let tell seek go
