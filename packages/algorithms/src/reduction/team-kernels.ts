/**
 * A team is some items of a group that work on one result. Needs the type Share and the function combine_shares.
 *
 * `combine_team` gives the team's first item the combination of all its shares, in order. The items' local ids are `stride`
 * apart, and `place` counts them. The whole group calls it with one `size`, and `shared` has a slot for each item.
 */
export const teamSource = `
INLINE Share combine_team(Share share, uint place, uint size, uint stride, local Share *shared) {
  uint id = get_local_id(0);
  for (uint distance = 1; distance < size; distance *= 2) {
    uint role = place & (2 * distance - 1);
    if (role == distance) shared[id] = share;
    sync_group();
    if (role == 0 && place + distance < size) share = combine_shares(share, shared[id + distance * stride]);
  }
  return share;
}
`;
