# The houses, the gate, the watchman's round and both NPCs are entities of the LDtk level. The gate on the
# bridge is shut at first, so the carrier wades through the ford. On the way back it takes the bridge.
about: A level made for LDtk, with IntGrid terrain, a gate, a route and two NPCs
seconds: 30
map:
  file: ford/ford.ldtk
  terrain:
    river: { blocked: true }
    shallows: { cost: 8, speed: 0.4 }
