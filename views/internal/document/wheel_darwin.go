package document

// wheelGain is 1 where the system has already shaped the wheel's speed.
const wheelGain = 1
