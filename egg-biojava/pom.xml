<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>bio.egg</groupId>
    <artifactId>egg-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>egg-biojava</artifactId>
  <description>Takes structures from BioJava.</description>

  <properties>
    <egg.module>bio.egg.biojava</egg.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-structure</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The caller has BioJava already, and chooses its version. -->
    <dependency>
      <groupId>org.biojava</groupId>
      <artifactId>biojava-structure</artifactId>
      <version>7.2.2</version>
      <scope>provided</scope>
      <exclusions>
        <!-- For alignments and trees. It needs a library that is not on Maven Central. -->
        <exclusion>
          <groupId>org.biojava.thirdparty</groupId>
          <artifactId>forester</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
