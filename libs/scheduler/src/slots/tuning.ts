/** Every number that decides who gets a slot, with its reason. `outage.test.ts` holds what they achieve together. */
export const TUNING = {
  evidence: {
    /** A destination's slots until it answers: enough for a small burst, and few to lose if it hangs. */
    firstWindow: 4,
    /** An answer counts for this long, plus the usual time, so that a quiet spell does not cost the window. */
    freshMs: 10_000,
    /** A request is overdue after this many times the usual time, which shows a hang long before the timeout does. */
    overdueFactor: 3,
    /** But never sooner than this, or a lost packet would make a fast receiver count as hanging. */
    leastPatienceMs: 1000,
    /** With no usual time to go by, it is overdue after this share of the timeout: the receiver may only be slow. */
    firstPatienceShare: 1 / 3,
    /** The usual time rises quickly and falls slowly, so a receiver whose times vary is judged by its slower answers. */
    usualTimeWeight: { slower: 1 / 2, faster: 1 / 16 },
    /** Answers fade over this time, so that one which has begun to hang soon loses its right to the reserve. */
    recentMs: 1000,
    /** Evidence is kept for this many idle destinations, which bounds its memory. */
    idleKept: 20_000,
  },
  common: {
    /** Of all slots, for those that hang. By default, 350 slots of 30 s go round 5,000 of them in about 7 minutes. */
    hangingShare: 0.35,
    /** Once this share of all slots hangs, there is an outage. It is more than one account can hold. */
    outageShare: 0.3,
    /** Of all slots, for untried destinations during an outage, when they are likely to hang too. */
    unknownShareInOutage: 0.2,
    /** Free slots for each that a destination with no fresh answer holds: when few are left, it gets only one. */
    freePerUnproven: 16,
    /** Free slots for each that an account holds, by its cap, so that no number of lanes lets it crowd anyone out. */
    freePerHeld: { usual: 2, lower: 3 },
    /**
     * A freed slot wakes one capped destination of its account, but caps also rise when others free slots.
     * A review notices that, and wakes this many for each busy destination.
     */
    uncappedPerReview: 8,
    /** A review reads every destination that holds a slot, which is too much for each deal. */
    reviewSpacingMs: 100,
  },
  /** The share of all slots that is not common. A slot cannot be taken back, so some must be free before an outage. */
  setAsideShare: 0.2,
  reserve: {
    /** Recent answers that earn its first slot, and its last. Few destinations reach the last, so it never fills. */
    answersNeeded: { first: 0.5, last: 64 },
  },
  paced: {
    /** Of the slots set aside; the rest is the reserve. It is the larger part, since its requests may hang. */
    share: 0.6,
    /** The share that may start at once. The rest is spread over one timeout, so hanging requests cannot fill it. */
    burstShare: 1 / 3,
    /** So many starts are kept for newcomers, who then need not wait for the next. */
    startsKept: 3,
    /** A destination is a newcomer for this long. */
    newForMs: 1000,
  },
} as const;
