wireControls();
wireKeys();
wirePrinting();
await MathJax.startup.promise;
wireHistory();
if (data.contents) setContents(linked(data.contents));
else follow();
