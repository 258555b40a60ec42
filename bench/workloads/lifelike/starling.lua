-- Flocks by rules of its own, written as a plain Lua loop over its neighbours.
return npc {
  vars = { vx = "random(-1, 1)", vy = "random(-1, 1)" },
  groups = { near = { "starling", where = "distance(it) <= 15" } },
  body = { speed = 1, force = 1000 },
  brain = action "fly" {
    steer = seek "point(x + 9 * vx, y + 9 * vy)",
    ---@param self Self
    tick = function(self)
      local near, x, y, ax, ay = self:all("near"), self.x, self.y, 0, 0
      for _, o in ipairs(near) do
        local dx, dy = (o.x - x + 75) % 150 - 75, (o.y - y + 75) % 150 - 75
        local k = dx * dx + dy * dy < 1 and 0.015 or 0.03
        ax, ay = ax + dx * k + 0.05 * o.vx, ay + dy * k + 0.05 * o.vy
      end
      local n = math.max(#near, 1)
      local vx, vy = self.vx + ax / n, self.vy + ay / n
      n = math.sqrt(vx * vx + vy * vy)
      self.vx, self.vy = vx / n, vy / n
    end,
  },
}
