// Every time limit that decides what the page does, in milliseconds. The browser tests change them, so that no test
// depends on how fast its machine is.

export const timing = {
  doubleTap: 300, // from lifting a finger to touching again, as Android counts it
  aim: 350, // from the last look at a control to the touch
  hold: 800, // of the big button
  glance: 4000, // a secret word is shown this long to a screen reader, which cannot hold
  notice: 6000,
  staleLive: 2000, // an older picture is not shown as live
  deadline: 2500, // the table drops a change that takes longer to reach it
  silence: 2500, // the table answers every second, so after this it is out of reach
  // How long to wait for an answer:
  command: 2500,
  watch: 4000,
  request: 15_000,
};
