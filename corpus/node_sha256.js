// For node_main.cpp.
mergeInto(LibraryManager.library, {
  write_sha256: function (bytes, count, digits) {
    var hash = require("crypto").createHash("sha256").update(HEAPU8.subarray(bytes, bytes + count));
    HEAPU8.set(Buffer.from(hash.digest("hex")), digits);
  },
});
