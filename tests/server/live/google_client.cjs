// google_client.cjs ADDRESS KEY REQUEST: prints what Google's Node client gets from analyze.
const { google } = require("googleapis");

const [address, key, request] = process.argv.slice(2);
google
  .discoverAPI(`${address}/$discovery/rest?version=v1alpha1`)
  .then((client) => client.comments.analyze({ key, resource: JSON.parse(request) }))
  .then((response) => console.log(JSON.stringify(response.data)));
