// Added to simcord's presentation.js, which shows times in UTC. Discord uses the reader's zone.
{
  const create = createPresentation;
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  createPresentation = (options) => {
    const presentation = create(options);
    const update = (snapshot, generation) =>
      presentation.update({ ...snapshot, profile: { ...snapshot.profile, timezone } }, generation);
    return { ...presentation, update };
  };
}
